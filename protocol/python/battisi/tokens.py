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


class TokenFiles:
    """A file for each name and address, so that bots which start together share nothing. A token
    is kept under the address as given and as reached, so a server is known by either."""

    def __init__(self, address: Address, name: str) -> None:
        state = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
        self._folder = Path(state, "battisi-python")
        self._address, self._name = address, name
        self._hosts = [address.host]

    def read(self, peer: str) -> list[str]:
        """Those worth trying, the likeliest first. A damaged file has none."""
        self._hosts = [self._address.host, peer]
        also = ["localhost"] if peer == "127.0.0.1" else []
        tokens = (_read(self._path(host)) for host in self._hosts + also)
        return list(dict.fromkeys(filter(None, tokens)))

    def write(self, token: str) -> None:
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for path in set(map(self._path, self._hosts)):
                _write(path, token)
        except OSError as error:
            log(f"cannot keep the token, so the next start will be a new player: {error}")
            return
        with contextlib.suppress(OSError):  # Another bot may be tidying too.
            for old in sorted(self._folder.glob("*.token"), key=os.path.getmtime)[:-MAX_TOKENS]:
                old.unlink()

    def _path(self, host: str) -> Path:
        address = str(self._address._replace(host=host))
        key = hashlib.sha256(ascii((address, self._name)).encode()).hexdigest()[:32]
        return self._folder / f"{key}.token"


def _read(path: Path) -> str | None:
    try:
        with path.open(encoding="ascii") as file:
            token = file.read(LONGEST_TOKEN + 1).strip()
    except (OSError, ValueError):
        return None
    return token if re.fullmatch(rf"\w{{1,{LONGEST_TOKEN}}}", token) else None


def _write(path: Path, token: str) -> None:
    descriptor, draft = tempfile.mkstemp(dir=path.parent, suffix=".draft")
    with open(descriptor, "w", encoding="ascii") as file:
        file.write(token)
        file.flush()
        os.fsync(descriptor)
    os.replace(draft, path)
