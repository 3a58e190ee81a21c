//! How a caller stops and watches the work.

use std::fmt;

use coverset_engine::notation::counted;
use coverset_engine::search::Simd;
use coverset_engine::solve::{Path, Profile, SolutionCounter, Solver};
use coverset_engine::{Interrupt, Interrupted};
use coverset_variants::Diagnostic;

use super::error::Error;

/// When to stop, and whom to tell how far the work has come. By default it runs to its end.
#[derive(Clone, Copy)]
pub struct Control<'a> {
    stop: &'a dyn Fn() -> bool,
    reason: &'a dyn Fn() -> String,
    watcher: Option<&'a dyn Fn(Progress)>,
    miss_watcher: &'a dyn Fn(&str),
    simd: Simd,
}

/// How far a solve has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The steps so far. A rating counts none.
    pub steps: usize,
    /// The cells without a digit.
    pub open_cells: usize,
}

impl fmt::Display for Progress {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.steps > 0 {
            write!(out, "{}, ", counted(self.steps, "step"))?;
        }
        write!(out, "{} open", counted(self.open_cells, "cell"))
    }
}

impl Default for Control<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Control<'a> {
    /// Work that runs to its end.
    pub fn new() -> Self {
        Self {
            stop: &|| false,
            reason: &|| Interrupted.to_string(),
            watcher: None,
            miss_watcher: &|_| {},
            simd: Simd::Auto,
        }
    }

    /// Gives up as soon as `stop` returns true. It is asked many times a millisecond, so keep it cheap.
    #[must_use]
    pub fn stop_when(self, stop: &'a dyn Fn() -> bool) -> Self {
        Self { stop, ..self }
    }

    /// Words the `reason` of an answer whose work was stopped.
    #[must_use]
    pub fn stopped_because(self, reason: &'a dyn Fn() -> String) -> Self {
        Self { reason, ..self }
    }

    /// Calls `watcher` after each step.
    #[must_use]
    pub fn watched_by(self, watcher: &'a dyn Fn(Progress)) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    /// Tells `watcher` what is wrong with each draft that brings a generator nearer to its target.
    #[must_use]
    pub fn told_of_misses(self, watcher: &'a dyn Fn(&str)) -> Self {
        Self { miss_watcher: watcher, ..self }
    }

    /// Keeps the search to code that is the same on every processor.
    #[must_use]
    pub fn portable(self, is_portable: bool) -> Self {
        Self { simd: if is_portable { Simd::Off } else { Simd::Auto }, ..self }
    }

    /// The same, with a choice of width for comparing.
    #[cfg(feature = "cli")]
    pub(crate) fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Fails with the code `stopped` once the work should end.
    pub fn check(&self) -> Result<(), Error> {
        self.interrupt().check().map_err(|Interrupted| Error::new("stopped", self.reason()))
    }

    pub(super) fn reason(&self) -> String {
        (self.reason)()
    }

    /// A fault of the loader, which cannot know why it was stopped.
    pub(super) fn error(&self, diagnostic: Diagnostic) -> Error {
        if diagnostic.code == "stopped" { Error::new("stopped", self.reason()) } else { Error(diagnostic) }
    }

    pub(super) fn interrupt(&self) -> Interrupt<'a> {
        Interrupt(self.stop)
    }

    pub(super) fn miss_watcher(&self) -> &'a dyn Fn(&str) {
        self.miss_watcher
    }

    pub(super) fn counter(&self) -> SolutionCounter<'a> {
        SolutionCounter { simd: self.simd, interrupt: self.interrupt() }
    }

    pub(super) fn solving<T>(&self, profile: &Profile, work: impl FnOnce(Solver) -> T) -> T {
        let watcher = |path: &Path| {
            self.watcher.inspect(|watcher| {
                watcher(Progress { steps: path.steps.len(), open_cells: path.end.open_cells().count() })
            });
        };
        work(Solver { profile, counter: self.counter(), watcher: &watcher })
    }
}
