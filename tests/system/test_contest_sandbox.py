"""A contest's engines are kept apart. They aim only at this test's own files and sockets."""

import json
import os
import shutil
import socket
import subprocess
import unittest

from support.checks import Checks, check, same
from support.engines import entrant, processes_of
from support.python_package import EXAMPLES, PACKAGE, PYTHON
from support.teacher import GOOD, PLAYS, SHORT, Teacher, allows_sandbox, points

load_tests = checks = Checks()

PUPILS_USER = 64003
MEDDLER = """
import helpers, json, multiprocessing, os, socket, sys, tempfile
given = json.load(open("given.json"))
def write(path): open(path, "w").write("mine now")
def connect(family, address): socket.socket(family).connect(address)
def mail(address): socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"!", address)
def pool():
    with multiprocessing.get_context("fork").Pool(2) as workers: workers.map(abs, [1])
tries = {
    "read its own": lambda: open("given.json").read(),
    "read the teacher's": lambda: open("../../notes.txt").read(),
    "read the class's": lambda: open("../class.txt").read(),
    "use scratch": lambda: write(tempfile.gettempdir() + "/scratch"),
    "use a pool": pool,
    "read a classmate's": lambda: open("../Asif/bot.py").read(),
    "read by a link": lambda: open("link/bot.py").read(),
    "read a linked classmate's": lambda: open("../../elsewhere/bot.py").read(),
    "read a log": lambda: open("../../out/logs/Meddler.log").read(),
    "read the tokens": lambda: os.listdir("../../out/data"),
    "write its own": lambda: write("cache"),
    "write the teacher's": lambda: write("../../notes.txt"),
    "write the class's": lambda: write("../new"),
    "write the contest's": lambda: write("../../out/faults.txt"),
    "delete the teacher's": lambda: os.remove("../../notes.txt"),
    "delete a classmate's": lambda: os.remove("../Asif/bot.py"),
    "connect by TCP": lambda: connect(socket.AF_INET, ("127.0.0.1", given["port"])),
    "connect by a file": lambda: connect(socket.AF_UNIX, "../../stream"),
    "send by a file": lambda: mail("../../mail"),
    "signal": lambda: os.kill(given["process"], 0),
    "see": lambda: open(f"/proc/{given['process']}/cmdline").read(),
    "read its supervisor's pipes": lambda: os.readlink(f"/proc/{os.getppid()}/fd/3"),
}
def can(attempt):
    try:
        attempt()
    except OSError:
        return False
    return True
print(json.dumps([helpers.OWNER, *(what for what in tries if can(tries[what]))]), file=sys.stderr)
"""
ALLOWED = ["read its own", "read the teacher's", "read the class's", "use scratch", "use a pool"]


def sandboxed(function):
    """Root also runs it as an ordinary user."""

    def add(name, user):
        def run():
            if user and os.geteuid() != 0:
                raise unittest.SkipTest("needs root")
            if not allows_sandbox(user):
                raise unittest.SkipTest("this system allows no sandbox")
            with Teacher() as teacher:
                function(teacher, lambda: user and teacher.become(user))

        run.__name__ = name
        checks.plain(run)

    add(function.__name__, None)
    add(function.__name__ + "_for_an_ordinary_user", PUPILS_USER)


def listener(family, kind, address):
    listening = socket.socket(family, kind)
    listening.bind(address)
    if kind == socket.SOCK_STREAM:
        listening.listen()
    return listening


@sandboxed
def an_engine_reads_what_it_could_and_harms_nobody(teacher, settle_in):
    home = teacher.folder
    tcp = listener(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0))
    stream = listener(socket.AF_UNIX, socket.SOCK_STREAM, str(home / "stream"))
    mail = listener(socket.AF_UNIX, socket.SOCK_DGRAM, str(home / "mail"))
    honest = "import helpers, sys; print(helpers.OWNER, file=sys.stderr)" + PLAYS + "play()"
    teacher.hand_in("Asif", {"bot.py": honest, "helpers.py": "OWNER = 'Asif'"})
    teacher.hand_in("../elsewhere", {"bot.py": PLAYS + "play()"})
    (teacher.pupils / "Mina").symlink_to(home / "elsewhere")
    teacher.hand_in("Meddler", {"bot.py": MEDDLER + PLAYS + "play()", "helpers.py": "OWNER = 'Me'"})
    (teacher.pupils / "Meddler/link").symlink_to("../Asif")
    for path in home / "notes.txt", teacher.pupils / "class.txt":
        path.write_text("as it was")
    settle_in()
    with tcp, stream, mail, subprocess.Popen("cat", stdin=-1, **teacher.identity) as bystander:
        given = {"port": tcp.getsockname()[1], "process": bystander.pid}
        teacher.hand_in("Meddler", {"given.json": json.dumps(given)})
        result, _ = teacher.contest(*SHORT, "--entrants", "class", "guru:easy")
    same(json.loads(teacher.log("Meddler")), ["Me", *ALLOWED])
    same((teacher.log("Asif"), teacher.faults()), ("Asif\n", {}))
    same(set(points(result)), {"Asif", "Meddler", "Mina", "Guru (easy)"})
    same((home / "notes.txt").read_text(), "as it was")
    same((teacher.pupils / "Asif/bot.py").read_text(), honest)
    same(processes_of(teacher), {})


def on_its_second_turn(statement, then_wait=20):
    return f"""{PLAYS}
import os, subprocess, tempfile, threading, time
kept = []
def fork():
    if os.fork() == 0:
        time.sleep(20)
        os._exit(0)
def each_turn(number):
    if number == 1:
        {statement}
        time.sleep({then_wait})
play(each_turn)
"""


@sandboxed
def going_over_a_limit_loses_that_game_and_says_so(teacher, settle_in):
    scratch = "open(tempfile.gettempdir() + '/big', 'wb').writelines([bytes(1 << 20)] * 70)"
    thread = "threading.Thread(target=time.sleep, args=[20], daemon=True).start()"
    habits = {
        "went over its memory": "kept.append(b'x' * (90 << 20))",
        "went over its scratch space": scratch,
        "started too many processes": "[subprocess.Popen(['sleep', '20']) for _ in range(70)]",
        "started too many threads": f"[{thread} for _ in range(1030)]",
    }
    for what, statement in habits.items():
        teacher.hand_in(what, {"bot.py": on_its_second_turn(statement)})
    # Pages that forked processes share count once.
    sharing = "kept.append(b'x' * (40 << 20)); [fork() for _ in range(3)]"
    teacher.hand_in("Sharer", {"bot.py": on_its_second_turn(sharing, 0.3)})
    settle_in()
    # Each opening is played once, so the engine of Red is the first to its second turn.
    flags = ("--startup-ms", "0", "--games", "1", "--memory-mb", "80", "--rules", "draw_turns=8")
    result, said = teacher.contest(*flags, "--entrants", "class")
    same({name: set(what) for name, what in teacher.faults().items()}, {w: {w} for w in habits})
    same(points(result)["Sharer"], len(habits))
    for told in "more than 80 MB; see --memory-mb", "more than 64 MB", "more than 64 at once":
        check(told in said and told in teacher.page(), said)
    same(processes_of(teacher), {})


SMALL_MEMORY = ("--memory-mb", "256", "--no-show-ms", "60000", "--leave-out-failed")
GARBAGE_JS = "for (let n = 0; n < 50; n++) new Array(1e6).fill(n);\n"
JAVA = """
public class Bot {
  static Object kept;
  public static void main(String[] megabytes) throws Exception {
    java.io.File.createTempFile("bot", null);
    for (int n = 0; n < 500; n++) kept = new byte[Integer.parseInt(megabytes[0]) << 20];
    for (var lines = new java.util.Scanner(System.in); lines.hasNextLine(); )
      System.out.println(lines.nextLine().replaceAll(".*\\"turns\\":.(.[0-9,]*.).*", "$1"));
  }
}
"""


@sandboxed
def node_may_reserve_more_than_it_uses(teacher, settle_in):
    teacher.hand_in("Node", {"bot.mjs": GARBAGE_JS + (EXAMPLES / "random_engine.mjs").read_text()})
    settle_in()
    result, _ = teacher.contest(*SHORT, *SMALL_MEMORY, "--entrants", "class", "guru:easy")
    same((result["failed"], teacher.faults()), ([], {}))


@sandboxed
def java_may_reserve_more_than_it_uses(teacher, settle_in):
    if not shutil.which("javac"):
        raise unittest.SkipTest("needs a JDK")
    for name, megabytes in ("Java", 1), ("Big Java", 300):
        teacher.hand_in(name, {"bot": f"#!/bin/sh\nexec java -cp ../.classes Bot {megabytes}\n"})
    teacher.hand_in(".classes", {"Bot.java": JAVA})
    subprocess.run(["javac", teacher.pupils / ".classes/Bot.java"], check=True)
    settle_in()
    result, _ = teacher.contest(*SHORT, *SMALL_MEMORY, "--entrants", "class", "guru:easy")
    same(teacher.faults(), {})
    failed = [(each["name"], each["error"]) for each in result["failed"]]
    same(failed, [("Big Java", "went over its memory: Java's heap was full")])


@sandboxed
def libraries_among_the_pupils_folders_are_no_entrants_and_can_be_used(teacher, settle_in):
    venv = teacher.pupils / "venv"
    subprocess.run([PYTHON, "-m", "venv", "--without-pip", venv], check=True)
    shutil.copytree(PACKAGE / "battisi", next(venv.glob("lib/*/site-packages")) / "battisi")
    teacher.env["PATH"] = f"{venv}/bin:{teacher.env['PATH']}"
    del teacher.env["PYTHONPATH"]
    teacher.hand_in("Riya", {"bot.py": (EXAMPLES / "five_lines.py").read_text()})
    teacher.hand_in("node_modules/dice", {"index.js": ""})
    script = (EXAMPLES / "random_engine.mjs").read_text() + 'import "dice";'
    teacher.hand_in("Asif", {"bot.mjs": script})
    settle_in()
    result, _ = teacher.contest(*SHORT, "--entrants", "class")
    same((set(points(result)), result["failed"], teacher.faults()), ({"Riya", "Asif"}, [], {}))


WRITER = PLAYS + "open('cache', 'w').close(); play()"


@checks.plain
def a_contest_may_share_its_folder_with_its_engines():
    with Teacher() as teacher:
        teacher.out = teacher.folder
        (teacher.folder / "mine.py").write_text(PLAYS + "play()")
        result, _ = teacher.contest(*SHORT, "Mine=python3 mine.py", GOOD)
        same((result["failed"], teacher.faults()), ([], {}))


@checks.plain
def without_a_sandbox_one_program_goes_on_and_several_need_the_flag():
    with Teacher() as teacher:
        teacher.hand_in("../bin", {"bwrap": "#!/bin/sh\necho 'bwrap: No permission' >&2; exit 1"})
        teacher.env["PATH"] = f"{teacher.folder}/bin:{teacher.env['PATH']}"
        teacher.flags = []
        teacher.hand_in("Writer", {"bot.py": WRITER})
        _, said = teacher.contest(*SHORT, "--entrants", "class", GOOD, status=1)
        check("allows no sandbox (bwrap: No permission)" in said and "--no-sandbox" in said, said)
        check(not (teacher.pupils / "Writer/cache").exists(), "an engine ran")
        _, said = teacher.contest(*SHORT, "--no-sandbox", "--entrants", "class", GOOD)
        check("sandbox" not in said and (teacher.pupils / "Writer/cache").exists(), said)

        teacher.out = teacher.folder / "alone"
        teacher.env["PATH"] = str(teacher.folder)
        result, said = teacher.contest(*SHORT, GOOD, "guru:easy")
        check("allows no sandbox (bubblewrap is not installed), so the engine runs" in said, said)
        same((result["status"], teacher.faults()), ("finished", {}))


@checks.plain
def root_s_engines_read_other_users_files_as_root_does():
    command = "bwrap --unshare-pid --unshare-net --ro-bind / / --proc /proc true".split()
    if os.geteuid() != 0 or not allows_sandbox() or subprocess.run(command).returncode != 0:
        raise unittest.SkipTest("needs a root who may make namespaces")
    with Teacher() as teacher:
        teacher.hand_in("Mine", {"bot.py": PLAYS + "play()"})
        teacher.hand_in("Writer", {"bot.py": WRITER})
        teacher.become(PUPILS_USER)
        teacher.identity = {}
        mine = entrant("Mine", ["python3", "class/Mine/bot.py"])
        writer = entrant("Writer", ["python3", "class/Writer/bot.py"])
        result, said = teacher.contest(*SHORT, mine, writer)
        same([each["name"] for each in result["failed"]], ["Writer"])
        check("Read-only file system" in said, said)
