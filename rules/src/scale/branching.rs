//! The scale's forcing chains. A supposition that leads to a contradiction is false. And what follows
//! from every member of a truth is true, as is what follows from a candidate both being true and being
//! false. The rules differ only in what a [trace](super::trace) may use on the way.

use super::argument::Argument;
use super::literal::{Literal, Power};
use super::state::State;
use super::text::{self, describe};
use super::trace::{Context, Links, Trace, Tracer};
use super::web::Kind;
use super::{ASSUMPTION, length_bonus, most_nodes};
use crate::technique::*;

macro_rules! chains {
    ($rule:ident: $links:ident $power:ident, $id:literal $name:literal $weight:literal $summary:literal) => {
        pub(crate) static $rule: Technique = Technique {
            info: ASSUMPTION.rule($id, $name, $weight, $summary),
            find: |view, findings| find(view, findings, Links::$links, Power::$power),
            describe,
        };
    };
}

chains!(NISHIO: OneDigit Dynamic, "nishio-chains" "Nishio Forcing Chains" 7.5
    "A dynamic chain on one digit ends in a contradiction.");
chains!(MULTIPLE: All Static, "multiple-chains" "Multiple Forcing Chains" 8.0
    "A chain from each candidate of a cell, or each place of a digit, reaches the same result.");
chains!(DYNAMIC: All Dynamic, "dynamic-chains" "Dynamic Forcing Chains" 8.5
    "Forcing chains that keep what they have found, so that several nodes can force a single.");
chains!(DYNAMIC_PLUS: All Patterns, "dynamic-chains-plus" "Dynamic Forcing Chains (+)" 9.0
    "Dynamic chains with pointing, claiming, pairs and X-Wings inside.");
chains!(NESTED: All Chains, "nested-chains" "Nested Forcing Chains" 9.5
    "Dynamic chains with linear chains inside.");
chains!(NESTED_MULTIPLE: All MultipleChains, "nested-multiple" "Nested Multiple Forcing Chains" 10.0
    "Dynamic chains with multiple chains inside.");
chains!(NESTED_DYNAMIC: All DynamicChains, "nested-dynamic" "Nested Dynamic Forcing Chains" 10.5
    "Dynamic chains with dynamic chains inside.");

fn find(view: &View, findings: &mut Findings, links: Links, power: Power) -> Search {
    let context = Context::new(view)?;
    let base = State::whole(&context.web.truth_index);
    let mut finder = Finder { tracer: Tracer::new(&context, &base, links, power), findings };
    match (links, power) {
        (_, Power::Static) => finder.find_static(),
        (Links::OneDigit, _) => finder.find_contradictions(),
        _ => finder.find_dynamic(),
    }
}

struct Finder<'a> {
    tracer: Tracer<'a>,
    findings: &'a mut Findings,
}

impl Finder<'_> {
    /// Traces only the members of those truths that the closure shows to have a result.
    fn find_static(&mut self) -> Search {
        let (web, base) = (self.tracer.web, self.tracer.base);
        let mut reach = self.tracer.context.reach.borrow_mut();
        reach.close(web, base, self.tracer.context.interrupt)?;
        let mut traces = web.nodes().map(|_| Trace::default()).collect_vec();
        let mut common = web.no_nodes();
        for (number, truth) in web.truths.iter().enumerate().filter(|(_, truth)| truth.members.len() > 1) {
            reach.common(web, base, number, &mut common);
            if common.is_clear() {
                continue;
            }
            for &member in &truth.members {
                if traces[member].entries.is_empty() {
                    let most_depth = most_nodes(self.findings.bonus_limit());
                    self.tracer.follow_into(&mut traces[member], Literal::new(member, true), most_depth)?;
                }
            }
            self.offer_common(
                Some(number),
                &truth.members.iter().map(|&member| &traces[member]).collect_vec(),
            )?;
        }
        Ok(())
    }

    fn find_contradictions(&mut self) -> Search {
        let mut trace = Trace::default();
        for (node, is_true) in self.tracer.web.nodes().cartesian_product([true, false]) {
            self.tracer.follow_into(&mut trace, Literal::new(node, is_true), usize::MAX)?;
            self.offer_contradiction(&trace)?;
        }
        Ok(())
    }

    fn find_dynamic(&mut self) -> Search {
        let web = self.tracer.web;
        let (mut traces, mut denied) = (Vec::new(), Trace::default());
        for node in web.nodes() {
            let supposed = self.tracer.follow(Literal::new(node, true))?;
            self.offer_contradiction(&supposed)?;
            self.tracer.follow_into(&mut denied, Literal::new(node, false), usize::MAX)?;
            self.offer_contradiction(&denied)?;
            // With two candidates in the cell, the split on the cell says the same.
            if self.tracer.context.position.marks(web.candidates[node].cell).len() > 2 {
                self.offer_common(None, &[&supposed, &denied])?;
            }
            traces.push(supposed);
        }
        for (number, truth) in web.truths.iter().enumerate().filter(|(_, truth)| truth.members.len() > 1) {
            self.offer_common(
                Some(number),
                &truth.members.iter().map(|&member| &traces[member]).collect_vec(),
            )?;
        }
        Ok(())
    }

    fn offer_contradiction(&mut self, trace: &Trace) -> Search {
        let Some(clash) = trace.clash else { return Ok(()) };
        let ends = [true, false].map(|is_true| Literal::new(clash, is_true));
        self.offer(trace.entries[0].literal.opposite(), None, &[trace], &ends)
    }

    /// Offers each literal that all the traces have.
    fn offer_common(&mut self, truth: Option<usize>, traces: &[&Trace]) -> Search {
        self.tracer.context.interrupt.check()?;
        let Some(shortest) = traces.iter().min_by_key(|trace| trace.entries.len()) else { return Ok(()) };
        for literal in shortest.entries.iter().map(|entry| entry.literal) {
            if traces.iter().all(|trace| trace.place(literal).is_some()) {
                self.offer(literal, truth, traces, &[literal])?;
            }
        }
        Ok(())
    }

    fn offer(
        &mut self,
        conclusion: Literal,
        truth: Option<usize>,
        traces: &[&Trace],
        ends: &[Literal],
    ) -> Search {
        let (tracer, web) = (&self.tracer, self.tracer.web);
        if !conclusion.is_true() && self.findings.is_taken(web.candidates[conclusion.node()]) {
            return Ok(());
        }
        let (most, mut size) = (most_nodes(self.findings.bonus_limit()), 0);
        for trace in traces {
            let Some(more) = tracer.size(trace, ends, most - size)? else { return Ok(()) };
            size += more;
        }
        self.findings.offer_with_bonus(length_bonus(size), size, conclusion.outcome(web), |_| {
            let branch = |trace: &&Trace| tracer.branch(trace, ends).expect("its lemmas are worked out");
            let argument = Argument { truth, branches: traces.iter().map(branch).collect() };
            let reasoning = text::reasoning(web, tracer.context.position, &argument);
            match truth.filter(|_| tracer.power == Power::Static).map(|truth| web.truths[truth].kind) {
                Some(Kind::Cell) => reasoning.named("Cell Forcing Chains"),
                Some(_) => reasoning.named("Region Forcing Chains"),
                None => reasoning,
            }
        });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    const DYNAMIC: [&str; 5] =
        ["dynamic-chains", "dynamic-chains-plus", "nested-chains", "nested-multiple", "nested-dynamic"];

    #[test]
    fn nishio_keeps_to_one_digit() {
        let puzzle =
            |places| Case::new("classic").only("1r4", "r4c14").only("1r7", "r7c17").only("1r2", places);
        puzzle("r2c247").removes("nishio-chains", "-1 r1c1");
        puzzle("r2c2479").finds_nothing("nishio-chains");
        Case::new("diagonal")
            .only("1d1", "r1c1 r4c4")
            .only("1r8", "r8c49")
            .removes("nishio-chains", "-1 r1c9");
        Case::new("classic").marks("r1c5:12 r5c1:13 r5c5:23").finds_nothing("nishio-chains");
    }

    #[test]
    fn multiple_chains_start_from_every_candidate_of_a_cell() {
        let puzzle = |stem| Case::new("classic").marks(stem).marks("r1c5:14 r5c1:24 r2c2:35 r2c5:45");
        puzzle("r1c1:123").removes("multiple-chains", "-4 r5c5");
        assert_eq!(puzzle("r1c1:123").easiest("multiple-chains"), 8.3);
        puzzle("r1c1:1236").finds_nothing("multiple-chains");
        Case::new("diagonal").marks("r1c1:123 r1c5:14 r5c1:24 r9c9:34").removes("multiple-chains", "-4 r5c5");
    }

    #[test]
    fn every_dynamic_level_empties_a_cell_on_any_houses() {
        for rule in DYNAMIC {
            let small = |variant| Case::new(variant).with("size = 6");
            small("classic").marks("r1c5:12 r5c1:13 r5c5:23").removes(rule, "-1 r1c1");
            small("diagonal").marks("r4c4:12 r1c6:13 r4c6:23").removes(rule, "-1 r1c1");
            small("classic").marks("r1c5:12 r5c1:13 r5c5:234").finds_nothing(rule);
        }
    }

    #[test]
    fn each_level_sees_what_the_one_before_does_not() {
        let givens = "5.........4..8.76.....3..18.7.1...4.3....61....9..8.....1.6..9..8.4.3....3..7....";
        let case = Case::new("classic").with(&format!("givens = '{givens}'")).after("basic");
        let counts = DYNAMIC.map(|rule| case.steps(rule).len());
        assert!(counts.is_sorted_by(|weaker, stronger| weaker < stronger), "{counts:?}");
    }
}
