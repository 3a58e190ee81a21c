"""One puzzle, and the questions that it answers."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeVar

from . import _native, answers
from ._request import Format, names, request, span

WithSteps = TypeVar("WithSteps", bound=answers.Steps)


class Puzzle:
    """A puzzle with its variant's rules. It never changes, so threads may share it.

    `rules` is a profile such as `basic`, or rule ids with commas between them. A `timeout` is in seconds,
    and work that reaches it has the status `timeout`.
    """

    def __init__(self, session: _native.Session) -> None:
        self._session = session

    @classmethod
    def parse(
        cls, text: str | Mapping[str, Any], *, variants: str | Iterable[str] = (), as_read: bool = False
    ) -> Puzzle:
        """Reads a document, a line, a pasted grid or a link.

        `as_read` takes a link as far as it can be read.
        """
        spelled = text if isinstance(text, str) else json.dumps(text)
        return cls(_native.Session(spelled, names(variants), as_read, False))

    @classmethod
    def load(
        cls, path: str | PathLike[str], *, variants: str | Iterable[str] = (), as_read: bool = False
    ) -> Puzzle:
        """Reads a file that holds one puzzle."""
        return cls(_native.Session(Path(path), names(variants), as_read, False))

    @classmethod
    def example(cls, variant: str) -> Puzzle:
        """The example of a built-in variant."""
        return cls.parse(_native.example(variant))

    def count(
        self,
        *,
        limit: int = 10_000,
        candidates: bool = False,
        tally: bool = False,
        redundant: bool = False,
        typos: bool = False,
        timeout: float | None = None,
    ) -> answers.Count:
        """Counts the solutions, and on request finds true candidates, spare clues or suspect ones."""
        extras = {"candidates": candidates, "tally": tally, "redundant": redundant, "typos": typos}
        return answers.Count(self._session.ask(request("count", limit=limit, **extras), timeout))

    def suggest(
        self,
        kinds: str | Iterable[str],
        *,
        limit: int | None = None,
        most: int | None = None,
        timeout: float | None = None,
    ) -> answers.Suggested:
        """Clues of these kinds that leave one solution, or the fewest."""
        question = request("suggest", kinds=names(kinds), limit=limit, most=most)
        return answers.Suggested(self._session.ask(question, timeout))

    def solutions(self, *, timeout: float | None = None) -> Iterator[answers.Solution]:
        """Each solution, found when it is asked for. One that takes too long raises the code `stopped`."""
        listing = self._session.solutions()
        while solution := listing.advance(timeout):
            yield answers.Solution(solution)

    def solve(
        self,
        *,
        rules: str | None = None,
        check: bool = False,
        prune: bool = True,
        without: list[str] | None = None,
        timeout: float | None = None,
    ) -> answers.Solve:
        """Explains the puzzle. `check` verifies each proof, and `prune` drops steps that nothing needs.

        `without` names givens and clues to leave out, such as `r1c1=5` or `thermometer r2c3`.
        """
        question = request("solve", rules=rules, check=check, prune=prune, without=without)
        return self._steps(answers.Solve, question, timeout)

    def hint(
        self,
        *,
        rules: str | None = None,
        extent: Literal["step", "placement", "all"] = "step",
        toward: str | None = None,
        timeout: float | None = None,
    ) -> answers.Hint:
        """The next step, those up to the next digit, or all that this position has.

        With `toward`, such as `r5c5=7`, the steps that this conclusion needs.
        """
        return self._steps(answers.Hint, request("hint", rules=rules, extent=extent, toward=toward), timeout)

    def rate(self, *, rules: str | None = None, timeout: float | None = None) -> answers.Rating:
        """The difficulty on the scale of Sudoku Explainer."""
        return answers.Rating(self._session.ask(request("rate", rules=rules), timeout))

    def canonical(self, *, timeout: float | None = None) -> answers.Canonical:
        """One line that is the same for all isomorphs of the puzzle."""
        return answers.Canonical(self._session.ask(request("canonical"), timeout))

    def convert(
        self, to: Format, *, solution: bool = False, digits_only: bool = False, timeout: float | None = None
    ) -> answers.Converted:
        """The puzzle or its solution in another format, in the answer's `text`."""
        question = request("convert", to=to, solution=solution, digits_only=digits_only)
        return answers.Converted(self._session.ask(question, timeout))

    def evaluate(
        self, truths: str, links: str | None = None, *, timeout: float | None = None
    ) -> answers.Evaluation:
        """The rank of some truths and links, such as `5r1 5r4`, and what they eliminate."""
        return answers.Evaluation(self._session.ask(request("evaluate", truths=truths, links=links), timeout))

    def why(
        self, conclusion: str, *, truths: str | None = None, timeout: float | None = None
    ) -> answers.Steps:
        """Truths and links that prove a conclusion such as `r4c5<>2`."""
        return self._steps(answers.Steps, request("why", conclusion=conclusion, truths=truths), timeout)

    def exocet(self, base: str, targets: str = "", *, timeout: float | None = None) -> answers.Steps:
        """Tests an Exocet, or finds the targets of a base."""
        return self._steps(answers.Steps, request("exocet", base=base, targets=targets), timeout)

    def find(
        self,
        *,
        size: int | tuple[int, int] | None = None,
        rank: int | tuple[int, int] | None = None,
        digits: list[int] | None = None,
        kinds: list[str] | None = None,
        through: list[str] | None = None,
        minimal: bool = False,
        limit: int | None = None,
        timeout: float | None = None,
    ) -> answers.Steps:
        """Searches for base and cover sets."""
        bounds = {"size": span(size), "rank": span(rank), "digits": digits, "kinds": kinds}
        question = request("find", through=through, minimal=minimal, limit=limit, **bounds)
        return self._steps(answers.Steps, question, timeout)

    def _steps(self, kind: type[WithSteps], question: str, timeout: float | None) -> WithSteps:
        return kind(self._session.ask(question, timeout), partial(self._picture, question, timeout))

    def _picture(self, question: str, timeout: float | None, index: int) -> str | None:
        """The same question has the same steps, so an answer need keep no more than its JSON."""
        return self._session.picture(question, index, timeout)

    def _repr_svg_(self) -> str | None:
        return self.convert("svg").text

    def __reduce__(self) -> tuple[Any, ...]:
        return Puzzle.parse, (self._session.document(),)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._session.document() == other._session.document()

    def __hash__(self) -> int:
        return hash(self._session.document())

    def __repr__(self) -> str:
        return f"<Puzzle {self._session.grid()}>"


def generate(
    variants: str | Iterable[str] = (),
    *,
    size: int | None = None,
    document: str | None = None,
    seed: int = 0,
    rating: Literal["easy", "medium", "hard", "expert", "extreme"] | tuple[float, float] | None = None,
    needs: str | None = None,
    symmetry: str | None = None,
    givens: int | tuple[int, int] | None = None,
    mask: str | None = None,
    add: str | Iterable[str] = (),
    fog: bool = False,
    rules: str | None = None,
    timeout: float | None = None,
) -> answers.Generated:
    """Makes a puzzle with one solution. `document` has rules or clues to keep, in place of `size`.

    `add` names the kinds of clue to finish that document with.
    """
    if size is not None and document is not None:
        raise TypeError("a document states its own size")
    template = document or json.dumps({"format": 1, "size": size})
    session = _native.Session(template, names(variants), False, True)
    target = {"rating": span(rating), "needs": needs, "givens": span(givens), "mask": mask, "rules": rules}
    question = request("generate", seed=seed, symmetry=symmetry, add=names(add), fog=fog, **target)
    return answers.Generated(session.ask(question, timeout))


def book(plan: str | PathLike[str], *, timeout: float | None = None) -> answers.Book:
    """Makes a book of new puzzles. The plan is TOML, or the `Path` of a file with that."""
    return answers.Book(_native.book(plan if isinstance(plan, str) else Path(plan), timeout))


def verify(
    saved: answers.Steps | str | Mapping[str, Any], *, timeout: float | None = None
) -> answers.Verified:
    """Checks each proof of an answer that has steps, or of its JSON."""
    if isinstance(saved, answers.Steps):
        saved = saved.to_json()
    return answers.Verified(_native.verify(saved if isinstance(saved, str) else json.dumps(saved), timeout))
