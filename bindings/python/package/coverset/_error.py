import json


class CoversetError(ValueError):
    """Bad input: a text that is no puzzle, or a question that cannot be asked."""

    def __init__(self, message: str, record: str) -> None:
        super().__init__(message, record)
        fields = json.loads(record)
        self.code: str = fields.get("code", "stopped")
        """A stable word for the kind of fault, such as `unknown-key`."""
        self.line: int | None = fields.get("line")
        """The line at fault, from 1."""
        self.cells: list[str] = fields.get("cells", [])
        """The cells at fault, as `r1c1`."""

    def __str__(self) -> str:
        return str(self.args[0])
