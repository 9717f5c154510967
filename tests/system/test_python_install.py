"""The Python package installs with pip and no network, and works outside the checkout."""

import re
import shutil
import subprocess
import tempfile
import venv
import zipfile
from pathlib import Path

from support.checks import Checks, check, same
from support.python_package import ENV, EXAMPLES, PACKAGE, battisi, engine_line
from support.server import PIN, ROOT, UNLIMITED

load_tests = checks = Checks()

OFFLINE = ["--no-index", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]


def call(folder, *command, **options):
    env = {"PATH": ENV["PATH"], "HOME": folder}
    done = subprocess.run(
        command, cwd=folder, env=env, capture_output=True, text=True, timeout=120, **options
    )
    check(done.returncode == 0, f"{command}: {done.stdout}{done.stderr}")
    return done.stdout


def fresh_python(folder):
    """It sees Debian's pip, setuptools and wheel, which pip would otherwise download."""
    venv.create(Path(folder, "venv"), system_site_packages=True, symlinks=True)
    return Path(folder, "venv/bin/python")


def copy_of_the_sources(folder):
    """Since a build leaves files beside them."""
    copy = Path(folder, "clone")
    shutil.copytree(PACKAGE, copy / "protocol/python", symlinks=True)
    shutil.copy(ROOT / "LICENSE", copy)
    return copy


def installs_and_plays(folder, python, source, server):
    call(folder, python, "-m", "pip", "install", "--ignore-installed", *OFFLINE, source)
    shutil.rmtree(Path(folder, "clone"))
    place = Path(call(folder, python, "-c", "import battisi; print(battisi.__path__[0])").strip())
    check(place.is_relative_to(Path(folder, "venv")) and (place / "py.typed").exists(), place)
    opening = battisi.Position()
    answer = call(folder, python, EXAMPLES / "five_lines.py", input=engine_line(opening))
    same(opening.play(answer.strip("[]\n")).side, "blue")
    flags = [f"127.0.0.1:{server.port}", "--pin", PIN, "--level", "greedy"]
    result = call(folder, python, EXAMPLES / "five_lines.py", *flags)
    check("against Guru (greedy)" in result, result)
    greeting = f"import battisi; battisi.connect('{flags[0]}', name='Mou', pin='{PIN}')"
    call(folder, python, "-c", greeting)


@checks.with_server(*UNLIMITED)
def from_a_wheel(server):
    version = re.search(r"battisi VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    with tempfile.TemporaryDirectory() as folder:
        python, sources = fresh_python(folder), copy_of_the_sources(folder) / "protocol/python"
        call(folder, python, "-m", "pip", "wheel", *OFFLINE, sources)
        wheel = Path(folder, f"battisi-{version}-py3-none-any.whl")
        with zipfile.ZipFile(wheel) as files:
            (licence,) = [name for name in files.namelist() if name.endswith("/LICENSE")]
            same(files.read(licence), (ROOT / "LICENSE").read_bytes())
        installs_and_plays(folder, python, wheel, server)


@checks.with_server(*UNLIMITED)
def from_a_git_url(server):
    with tempfile.TemporaryDirectory() as folder:
        clone = copy_of_the_sources(folder)
        git = ["git", "-C", clone, "-c", "user.name=Riya", "-c", "user.email=riya@battisi.invalid"]
        for command in ["init"], ["add", "."], ["commit", "-m", "Sources"]:
            call(folder, *git, *command)
        url = f"git+file://{clone}#subdirectory=protocol/python"
        installs_and_plays(folder, fresh_python(folder), url, server)
