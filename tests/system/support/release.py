"""The fixtures that each release made, and the rule for comparing: only adding is free."""

import contextlib
import functools
import hashlib
import json
import re
import shutil
import tempfile
from pathlib import Path

from .checks import check
from .server import ROOT, UNLIMITED, Server

DATABASE = ("battisi.db", "battisi.db-wal")
# No window runs out, so nothing happens to a stored game that a test did not ask for.
PATIENT = (*UNLIMITED, "--reconnect-ms", "3600000")


class Release:
    """A folder of tests/release, which is named after a version and its commit."""

    def __init__(self, name):
        self.name = name
        self.folder = ROOT / "tests/release" / name

    def text(self, name):
        return (self.folder / name).read_text("utf-8")

    def fixture(self, name):
        return (json_lines if name.endswith(".jsonl") else json.loads)(self.text(name))

    def copy_database(self, folder):
        for name in DATABASE:
            shutil.copyfile(self.folder / name, Path(folder, name))

    @contextlib.contextmanager
    def data_folder(self):
        """As the release's daemon left it when it was killed."""
        with tempfile.TemporaryDirectory() as folder:
            self.copy_database(folder)
            yield folder


# Stored data is held for all of them. The latest one's interface includes that of the others.
RELEASES = [Release("0.1.0-077b599"), Release("0.1.0-2a1a098")]
LATEST = RELEASES[-1]


def for_each_release(checks):
    """A decorator that makes one check of the function for each release."""

    def register(function):
        for release in RELEASES:
            each = functools.partial(function, release)
            each.__name__ = f"{function.__name__} ({release.name})"
            checks.plain(each)

    return register


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def differences(released, now, where=""):
    """Objects may gain keys. Everything else must be as it was, its JSON type included."""
    if isinstance(released, dict) and isinstance(now, dict):
        for key, value in released.items():
            if key in now:
                yield from differences(value, now[key], f"{where}.{key}")
            else:
                yield f"{where}.{key} is gone"
    elif isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        for index, pair in enumerate(zip(released, now)):
            yield from differences(*pair, f"{where}[{index}]")
    elif type(released) is not type(now) or released != now:
        yield f"{where} was {released!r:.300}, and is {now!r:.300}"


def kept(released, now, what):
    found = list(differences(released, now))
    check(not found, f"{what} breaks with the release: {'; '.join(found[:5])}")


def without(value, keys):
    """Less these keys, at any depth."""
    if isinstance(value, list):
        return [without(item, keys) for item in value]
    if isinstance(value, dict):
        return {key: without(item, keys) for key, item in value.items() if key not in keys}
    return value


def text_records(text):
    """Each as its tags and its words, so that a new tag is one more key."""
    records = []
    for tags, turns in re.findall(r"(?m)((?:^\[.*\n)+)\n((?:^[^[\n].*\n?)*)", text):
        records.append({"tags": dict(re.findall(r'(?m)^\[(\w+) "(.*)"\]$', tags))})
        records[-1]["turns"] = " ".join(turns.split())
    return records


def python_token_file(home, server, name):
    """Where the released Python package keeps a bot's token. The file's name has the port in it."""
    key = hashlib.sha256(ascii((f"127.0.0.1:{server.port}", name)).encode()).hexdigest()[:32]
    return Path(home, ".local/state/battisi-python", f"{key}.token")


class UpgradedServer(Server):
    """Today's daemon on a release's database."""

    def __init__(self, release, *flags, **options):
        self.release = release
        super().__init__(*PATIENT, *flags, **options)

    def prepare(self):
        self.release.copy_database(self.data)
