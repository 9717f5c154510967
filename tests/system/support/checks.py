"""Plain functions as unittest cases. A module says `load_tests = checks = Checks()`."""

import time
import unittest
import warnings

Failure = AssertionError
# What threads found wrong. It fails the running check, even if that never hears from them again.
noted_failures = []


def check(condition, what):
    if not condition:
        raise Failure(what)


def same(got, wanted):
    check(got == wanted, f"wanted {wanted!r}, got {got!r}")


def without(key, value):
    """A JSON value with no `key` at any depth, to compare with what an older release sent."""
    if isinstance(value, dict):
        return {name: without(key, each) for name, each in value.items() if name != key}
    return [without(key, each) for each in value] if isinstance(value, list) else value


def eventually(condition, what, seconds=15.0):
    """The first true value of condition()."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        check(time.monotonic() < deadline, f"waited {seconds} s for {what}")
        time.sleep(0.02)
    return value


def raise_noted_failures():
    noted = noted_failures[:]
    noted_failures.clear()
    check(not noted, noted[:3])


class Checks:
    def __init__(self):
        self.functions = []

    def plain(self, function):
        self.functions.append(function)
        return function

    def with_server(self, *flags, **options):
        """The function gets a daemon of its own, which must still be running at its end."""
        from .server import Server

        def register(function):
            def run():
                with Server(*flags, **options) as server:
                    function(server)
                    check(server.process.poll() is None, "the daemon exited")

            run.__name__ = function.__name__
            return self.plain(run)

        return register

    def __call__(self, loader, tests, _pattern):
        def quiet():  # Clients are left for the end of the process to close.
            warnings.simplefilter("ignore", ResourceWarning)

        for function in self.functions:
            wanted = loader.testNamePatterns or ["*"]
            if any(pattern.strip("*") in function.__name__ for pattern in wanted):
                tests.addTest(unittest.FunctionTestCase(function, quiet, raise_noted_failures))
        return tests
