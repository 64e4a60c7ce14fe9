"""The exceptions. Wrong code raises none: it is a verdict."""

from dataclasses import dataclass


@dataclass(eq=False)
class Error(Exception):
    """Why no answer could be given, with the place at fault if one is known. Lines and columns count from 1."""

    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    text: str | None = None
    """The text of that line."""

    def __str__(self) -> str:
        if self.text is None or self.column is None:
            return self.message
        indent = len(self.text[: self.column - 1].expandtabs())
        return f"{self.message}\n{self.text.expandtabs()}\n{' ' * indent}^"


class InputError(Error, ValueError):
    """The input is wrong."""


class UnsupportedError(Error):
    """The input is valid, but needs something that is not modelled."""


class UndefinedError(Error):
    """A value was asked for as an int, and some of its bits depend on unset state."""
