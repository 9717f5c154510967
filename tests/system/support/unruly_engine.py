"""An engine with the habit that its argument names. Otherwise it plays a turn at random."""

import json
import os
import random
import signal
import sys
import threading
import time

LIFETIME = 120  # In case the runner fails to end it.
habit = sys.argv[1]
signal.alarm(LIFETIME)


def flood(descriptor):
    for _ in range(1000):
        os.write(descriptor, b"chatter \x1b[2J " * 500 + b"\n")
    os.write(descriptor, b"x" * 3_000_000 + b"\n")


def leave_descendants():
    """One in its group, and an orphan in a session of its own."""
    for detach in False, True:
        if os.fork() == 0:
            if detach:
                os.setsid()
                if os.fork():
                    os._exit(0)
            time.sleep(LIFETIME)
            os._exit(0)


def notation(turn):
    return "-".join(f"{'abcde'[point % 5]}{point // 5 + 1}" for point in turn)


def answer(text):
    os.write(1, text.encode() + b"\n")


if habit == "clings":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    leave_descendants()
if habit == "floods_errors":
    threading.Thread(target=flood, args=[2], daemon=True).start()

for number, line in enumerate(sys.stdin):
    question = json.loads(line)
    turn = random.choice(question["turns"])
    if habit == "crashes":
        raise ValueError("no idea")
    if habit == "exits":
        sys.exit()
    if habit == "segfaults":
        os.kill(os.getpid(), signal.SIGSEGV)
    if habit == "cheats":
        turn = [turn[0], turn[0]]
    if habit == "closes_input":
        os.close(0)
        answer(json.dumps(turn))
        time.sleep(LIFETIME)
    if habit == "closes_output":
        os.close(1)
        time.sleep(LIFETIME)
    if habit == "hangs":
        time.sleep(LIFETIME)
    if habit == "never_flushes":
        print(turn)
        continue
    if habit == "is_late" and number == 1:
        time.sleep(4)
    if habit == "floods_output" and number == 0:
        flood(1)
    if habit == "dawdles":
        time.sleep(0.02)
    if habit == "garbles":
        os.write(1, b"\xff\xfe caf\xe9 \x00\r\n\r\n")
        answer(json.dumps({"path": turn}) + "\r")
    elif habit == "uses_notation":
        answer(notation(turn))
    else:
        answer(json.dumps(turn))
    if habit == "repeats":
        time.sleep(0.01)  # Until the next question is on its way.
        answer(json.dumps(turn))
if habit == "clings":
    time.sleep(LIFETIME)
