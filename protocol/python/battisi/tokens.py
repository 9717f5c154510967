"""The token that makes a restarted bot the same player, in a file that only its user can read."""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
import tempfile
from pathlib import Path

from .address import Address
from .text import log

MAX_TOKENS = 256
LONGEST_TOKEN = 64


class TokenFile:
    """One file for each address and name, so that bots which start together share nothing."""

    def __init__(self, address: Address, name: str) -> None:
        state = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
        key = hashlib.sha256(ascii((str(address), name)).encode()).hexdigest()[:32]
        self._path = Path(state, "battisi-python", f"{key}.token")

    def read(self) -> str | None:
        """None if the file is missing or damaged."""
        try:
            with self._path.open(encoding="ascii") as file:
                token = file.read(LONGEST_TOKEN + 1).strip()
        except (OSError, ValueError):
            return None
        return token if re.fullmatch(rf"\w{{1,{LONGEST_TOKEN}}}", token) else None

    def write(self, token: str) -> None:
        folder = self._path.parent
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor, draft = tempfile.mkstemp(dir=folder, suffix=".draft")
            with open(descriptor, "w", encoding="ascii") as file:
                file.write(token)
                file.flush()
                os.fsync(descriptor)
            os.replace(draft, self._path)
        except OSError as error:
            log(f"cannot keep the token, so the next start will be a new player: {error}")
            return
        with contextlib.suppress(OSError):  # Another bot may be tidying too.
            for old in sorted(folder.glob("*.token"), key=os.path.getmtime)[:-MAX_TOKENS]:
                old.unlink()
