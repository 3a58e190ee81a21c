"""JSON objects with typed attributes. A class's annotations say how each field is read."""

import json
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, get_args, get_origin, get_type_hints

_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def _typed(value: Any, hint: Any) -> Any:
    """A field that the JSON leaves out is None, or else empty or false."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is UnionType and NoneType in arguments:
        return None if value is None else _typed(value, arguments[0])
    if origin is list:
        return [_typed(item, arguments[0]) for item in value or ()]
    if origin is dict:
        return {key: _typed(item, arguments[1]) for key, item in (value or {}).items()}
    if isinstance(hint, type) and issubclass(hint, Record):
        return hint(value)
    return bool(value) if hint is bool else value


class Record:
    """Holds its JSON, and reads that when a field is first asked for."""

    def __init__(self, source: str | dict[str, Any]) -> None:
        self._source = source

    def to_dict(self) -> dict[str, Any]:
        """The JSON object that the command writes."""
        fields: dict[str, Any] = json.loads(self.to_json())
        return fields

    def to_json(self) -> str:
        """The same as text."""
        return self._source if isinstance(self._source, str) else json.dumps(self._source)

    def _field(self, name: str) -> Any:
        if "_fields" not in vars(self):
            self._fields = self.to_dict() if isinstance(self._source, str) else self._source
        return _typed(self._fields.get(name), _hints(type(self))[name])

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name not in _hints(type(self)):
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            return vars(self).setdefault(name, self._field(name))

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *_hints(type(self))]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name in ("_source", "_painter")}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(json.dumps(self.to_dict(), sort_keys=True))

    def __repr__(self) -> str:
        def brief(name: str, value: Any) -> str:
            is_long = isinstance(value, list | dict) and len(repr(value)) > 80
            return f"{name}=<{len(value)} items>" if is_long else f"{name}={value!r}"

        return f"{type(self).__name__}({', '.join(brief(*field) for field in self.to_dict().items())})"
