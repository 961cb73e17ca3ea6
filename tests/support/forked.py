"""The service and the `momentum` command in forked processes, which start far sooner than a new Python.

Each is forked from a server that has only imported the command. It is a process of its own, which runs the
command's `main` and can be killed. Windows cannot fork, so its tests use `tests.support.service`.
"""

import atexit
import multiprocessing
import os
import sys
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

from momentum_service.cli import main
from tests.support.service import Service, checked

PRELOADED = [__name__, "momentum_service.cli.serve", "psycopg"]


def run_forked(db, *args, input="", check=True):
    """Runs a command as `run_momentum` does, but forked, and with files as its standard streams."""
    arguments = [*map(str, args), "--db", db]
    with TemporaryDirectory() as folder:
        stdin, stdout, stderr = (Path(folder, name) for name in ("stdin", "stdout", "stderr"))
        stdin.write_text(input, "utf-8")
        code = ForkedCommand(arguments, os.environ.copy(), stdin, stdout, stderr).wait()
        done = CompletedProcess(arguments, code, stdout.read_text("utf-8"), stderr.read_text("utf-8"))
    return checked(done, check)


class ForkedService(Service):
    """A `Service` that is forked. `environment` has the variables that differ from this process's."""

    def __init__(self, db, environment=None):
        super().__init__(db)
        self._environment = environment or {}

    def _start_process(self, arguments):
        return ForkedCommand(arguments, os.environ | self._environment, os.devnull, self._log, self._log)


class ForkedCommand:
    """Starts `momentum`, which reads one file and appends to two. The methods are those of `Popen`."""

    def __init__(self, arguments, environment, stdin, stdout, stderr):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(PRELOADED)
        self._process = forks.Process(target=_run, args=(arguments, environment, stdin, stdout, stderr))
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.poll() is not None, "The process did not end."
        return self.poll()

    def send_signal(self, number):
        os.kill(self.pid, number)


def _run(arguments, environment, stdin, stdout, stderr):
    appending = os.O_WRONLY | os.O_CREAT | os.O_APPEND
    os.dup2(os.open(stdin, os.O_RDONLY), sys.stdin.fileno())
    os.dup2(os.open(stdout, appending), sys.stdout.fileno())
    os.dup2(os.open(stderr, appending), sys.stderr.fileno())
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    try:
        main()
    finally:
        atexit._run_exitfuncs()  # multiprocessing ends its processes without them
