"""The answers, with the fields of the command's JSON. `coverset schema` describes each field."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from ._record import Record

Status = Literal["solved", "ok", "stuck", "undecided", "multiple", "contradiction", "timeout", "error"]


class Note(Record):
    """A remark about a place in the input."""

    code: str
    reason: str
    file: str | None
    line: int | None
    cells: list[str]


class Candidate(Record):
    """A digit in a cell such as `r2c5`."""

    cell: str
    digit: int


class Highlight(Record):
    """Cells or candidates that play a role in a step."""

    name: str | None
    cells: list[str]
    candidates: list[Candidate]


class Proof(Record):
    """Why a step holds."""

    truths: list[str]
    tree: Any


class Reason(Record):
    """One sentence of a step, with the houses and constraints that it uses."""

    text: str
    premises: list[str]
    depth: int
    lines: list[int]


class Step(Record):
    """One deduction. In a notebook it shows as its picture."""

    rule: str
    name: str
    tier: Literal["pattern", "uniqueness", "assumption"]
    cases: int
    text: str
    reasons: list[Reason]
    place: list[Candidate]
    eliminate: list[Candidate]
    learn: list[dict[str, Any]]
    reveals: list[str]
    roles: dict[str, list[Highlight]]
    proof: Proof

    def __init__(self, source: str | dict[str, Any]) -> None:
        super().__init__(source)
        self._painter: Callable[[], str | None] | None = None

    def _repr_svg_(self) -> str | None:
        return self._painter() if self._painter else None

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"


class Values(Record):
    """The unknowns, layers, regions and paths that go with a grid."""

    unknowns: dict[str, int | None]
    layers: dict[str, list[int | None]]
    regions: list[int | None]
    paths: dict[str, list[str] | None]


class Answer(Record):
    """What is said about any puzzle."""

    name: str | None
    status: Status
    reason: str | None
    code: str | None
    file: str | None
    line: int | None
    cells: list[str]
    warnings: list[Note]


class Solution(Answer, Values):
    """One solution."""

    grid: str

    def __str__(self) -> str:
        return self.grid


class CandidateCount(Record):
    """A candidate, and how many solutions have it."""

    cell: str
    digit: int
    solutions: int


class Suggestion(Record):
    """Entries to add to `clues` together, and what comes of them."""

    clues: list[dict[str, Any]]
    solutions: int
    difficulty: str | None


class Suggested(Answer):
    """Clues that would finish a draft, and the built-ins that it must also extend for them."""

    solutions: int | None
    suggestions: list[Suggestion]
    extends: list[str] | None


class Book(Answer):
    """A page to print, and the documents of its puzzles."""

    text: str | None
    puzzles: list[dict[str, Any]]


class Count(Answer, Values):
    """The number of solutions, and the first two."""

    solutions: int | None
    complete: bool | None
    grid: str | None
    other_grid: str | None
    other_values: Values | None
    candidates: str | None
    tally: list[CandidateCount] | None
    redundant: list[str] | None
    typos: list[str] | None


class Steps(Answer, Values):
    """Deductions, and the grid after them."""

    steps: list[Step]
    after: list[Step]
    format: int | None
    cases_method: int | None
    grid: str | None
    side_by_side: bool
    puzzle: dict[str, Any] | None

    def __init__(self, source: str, painter: Callable[[int], str | None] | None = None) -> None:
        super().__init__(source)
        self._painter = painter

    def _field(self, name: str) -> Any:
        value = super()._field(name)
        if name == "steps" and self._painter:
            for index, step in enumerate(value):
                step._painter = partial(self._painter, index)
        return value


class Stage(Record):
    """A line of a solve's summary, with the places of its first step and its key step."""

    text: str
    first: int
    key: int


class Move(Record):
    """The places of the steps that make up one idea."""

    steps: list[int]


class Solve(Steps):
    """An explanation, with its outline."""

    summary: list[Stage]
    moves: list[Move]
    without: list[str] | None


class Hint(Steps):
    """The next step: where to look, the claim, and the whole of it."""

    hints: list[str] | None


class Rating(Steps):
    """The difficulty on the scale of Sudoku Explainer."""

    rating: float | None
    effort: float | None
    rule: str | None
    technique: str | None
    candidates: str | None


class Evaluation(Steps):
    """The rank of some truths and links, and what they eliminate."""

    truths: list[str]
    links: list[str]
    rank: int | None
    covered: bool
    uncovered: list[Candidate]
    counted: list[Candidate]
    exact: list[Candidate]
    place: list[Candidate]


class Canonical(Answer):
    """One line for all the isomorphs of a puzzle."""

    canonical: str | None

    def __str__(self) -> str:
        return self.canonical or repr(self)


class Converted(Answer):
    """A puzzle in another format."""

    grid: str | None
    text: str | None

    def __str__(self) -> str:
        return self.text or repr(self)


class Generated(Answer):
    """A new puzzle's document, which `Puzzle.parse` takes."""

    rating: float | None
    technique: str | None
    puzzle: dict[str, Any] | None


class Verified(Answer):
    """The number of steps whose proofs were accepted."""

    verified: int | None
