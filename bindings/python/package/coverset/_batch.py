"""Many puzzles, worked through on all cores."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from . import _native, answers
from ._request import Format, names, request

Kind = TypeVar("Kind", bound=answers.Answer)


class Batch:
    """Puzzles that are asked together, as `Puzzle` is asked alone.

    The answers keep their order, and that of a bad puzzle has the status `error`. A `timeout` is for each.
    """

    def __init__(
        self,
        puzzles: str | os.PathLike[str] | Iterable[str],
        *,
        variants: str | Iterable[str] = (),
        as_read: bool = False,
        jobs: int | None = None,
    ) -> None:
        """Takes a text of many puzzles, the `Path` of such a file, or a text for each puzzle."""
        self._puzzles: str | Path | list[str]
        if isinstance(puzzles, os.PathLike):
            self._puzzles = Path(puzzles)
        else:
            self._puzzles = puzzles if isinstance(puzzles, str) else list(puzzles)
        self._variants = names(variants)
        self._as_read = as_read
        self._jobs = jobs

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        variants: str | Iterable[str] = (),
        as_read: bool = False,
        jobs: int | None = None,
    ) -> Batch:
        """The puzzles of a file, which is read as each question is asked."""
        return cls(Path(path), variants=variants, as_read=as_read, jobs=jobs)

    def count(self, *, limit: int = 10_000, timeout: float | None = None) -> list[answers.Count]:
        """Counts the solutions of each."""
        return self._ask(answers.Count, request("count", limit=limit), timeout)

    def solve(
        self, *, rules: str | None = None, check: bool = False, timeout: float | None = None
    ) -> list[answers.Solve]:
        """Explains each."""
        return self._ask(answers.Solve, request("solve", rules=rules, check=check), timeout)

    def rate(self, *, rules: str | None = None, timeout: float | None = None) -> list[answers.Rating]:
        """Rates each."""
        return self._ask(answers.Rating, request("rate", rules=rules), timeout)

    def canonical(self, *, timeout: float | None = None) -> list[answers.Canonical]:
        """For each, the line that it shares with its isomorphs."""
        return self._ask(answers.Canonical, request("canonical"), timeout)

    def convert(self, to: Format, *, timeout: float | None = None) -> list[answers.Converted]:
        """Each in another format."""
        return self._ask(answers.Converted, request("convert", to=to), timeout)

    def _ask(self, kind: type[Kind], question: str, timeout: float | None) -> list[Kind]:
        records = _native.batch(self._puzzles, self._variants, self._as_read, question, timeout, self._jobs)
        return list(map(kind, records))
