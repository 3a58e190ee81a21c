"""Questions in the JSON that `coverset schema --questions` describes."""

import json
from collections.abc import Iterable
from typing import Any, Literal

Format = Literal[
    "line", "candidates", "grid", "marks", "forum", "toml", "json", "fpuzzles", "sudokupad", "svg", "html"
]


def request(ask: str, **fields: Any) -> str:
    """A field that is None keeps its default."""
    return json.dumps({"ask": ask} | {name: value for name, value in fields.items() if value is not None})


def span(bounds: Any) -> Any:
    """A pair is a range with both its ends, and a number is a range of itself alone."""
    if isinstance(bounds, int | float):
        bounds = (bounds, bounds)
    return dict(zip(("start", "end"), bounds, strict=True)) if isinstance(bounds, tuple | list) else bounds


def names(listed: str | Iterable[str]) -> list[str]:
    """One text may have several, with commas between them."""
    return [name.strip() for name in listed.split(",")] if isinstance(listed, str) else list(listed)
