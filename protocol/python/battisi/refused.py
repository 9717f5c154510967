"""The one error of talking to a server."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .text import printable


class Refused(Exception):
    """A server said no, or cannot be used. `error` is its whole message, with the other fields."""

    def __init__(self, message: str, error: Mapping[str, Any] | None = None) -> None:
        super().__init__(printable(message))
        self.error = dict(error or {})
        self.code: str | None = self.error.get("code")
        self.cause: str | None = self.error.get("cause")


def error_of(code: str, message: str) -> dict[str, Any]:
    """In place of a reply that will not come."""
    return {"type": "error", "code": code, "message": message}


def refusal(error: Mapping[str, Any]) -> Refused:
    return Refused(error["message"], error)
