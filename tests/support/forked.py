"""The service in a forked process, which starts in a tenth of the time that a new Python takes.

The fork is made from a server that has only imported the service. It is a process of its own, which runs the
command's `main` and can be killed. Not for Windows, which cannot fork.
"""

import atexit
import multiprocessing
import os
import sys

from momentum_service.cli import main
from tests.support.service import Service

PRELOADED = [__name__, "momentum_service.cli.serve", "psycopg"]


class ForkedService(Service):
    """A `Service` that is forked. `environment` has the variables that differ from this process's."""

    def __init__(self, db, environment=None):
        super().__init__(db)
        self._environment = environment or {}

    def _start_process(self, arguments):
        return ForkedCommand(arguments, os.environ | self._environment, self._log)


class ForkedCommand:
    """Starts `momentum` with its output appended to the file `log`. The methods are those of `Popen`."""

    def __init__(self, arguments, environment, log):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(PRELOADED)
        self._process = forks.Process(target=_run, args=(arguments, environment, log))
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


def _run(arguments, environment, log):
    output = os.open(log, os.O_WRONLY | os.O_APPEND)
    os.dup2(output, 1)
    os.dup2(output, 2)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    try:
        main()
    finally:
        atexit._run_exitfuncs()  # multiprocessing ends its processes without them
