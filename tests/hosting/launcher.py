"""Starts real `fluxward` processes by forking one that has done the imports, which are most of a start's work."""

import asyncio
import gc
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

REDIRECT = Path(__file__).parent / "redirect"
_CHECKOUT = Path(__file__).parents[2]


class Launcher:
    def __init__(self, requests):
        self._requests = requests

    @classmethod
    @contextmanager
    def open(cls, environment):
        command = [sys.executable, "-m", __name__]
        ours, theirs = socket.socketpair()
        with theirs:
            # A terminal here would make every fork flush each line, as a hosted bot does not.
            server = subprocess.Popen(command, cwd=_CHECKOUT, env=environment, stdin=theirs, stdout=subprocess.DEVNULL)
        with server, ours:
            yield cls(ours)

    async def fork(self, arguments, *, cwd, env, stderr):
        """Starts a process. What Python reads as it starts, such as PYTHONPATH, stays as the launcher has it."""
        output, their_output = socket.socketpair()
        reports, their_reports = socket.socketpair()
        with their_output, their_reports:
            socket.send_fds(self._requests, [b"!"], [their_reports.fileno(), their_output.fileno(), stderr.fileno()])
        request = {"arguments": list(map(str, arguments)), "cwd": str(cwd), "environment": env}
        reports.sendall(json.dumps(request).encode() + b"\n")
        return await Forked.attach(output, reports)


class Forked:
    """A forked process, with as much of the interface of asyncio's own as the tests use."""

    def __init__(self, pid, stdout, reports, connections):
        self.pid, self.stdout, self.returncode = pid, stdout, None
        self._connections = connections
        self._ending = asyncio.create_task(self._note_the_end(reports))

    @classmethod
    async def attach(cls, output, reports):
        stdout, to_stdout = await asyncio.open_connection(sock=output)
        reports, to_reports = await asyncio.open_connection(sock=reports)
        return cls(int(await reports.readline()), stdout, reports, (to_stdout, to_reports))

    def send_signal(self, number):
        if self.returncode is not None:
            raise ProcessLookupError(self.pid)
        with suppress(ProcessLookupError):
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    async def wait(self):
        await asyncio.shield(self._ending)
        return self.returncode

    async def communicate(self):
        output = await self.stdout.read()
        await self.wait()
        for connection in self._connections:
            connection.close()
        return output, None

    async def _note_the_end(self, reports):
        self.returncode = int(await reports.readline())


def _serve():
    """Forks for each request. It returns only in a new process, with what that process is to run."""
    requests = socket.socket(fileno=0)
    while descriptors := socket.recv_fds(requests, 1, 3)[1]:
        reports, stdout, stderr = descriptors
        if os.fork() == 0:
            requests.detach()
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            os.dup2(stdout, 1)
            os.dup2(stderr, 2)
            return _fork_and_report(reports)
        for descriptor in descriptors:
            os.close(descriptor)
        with suppress(ChildProcessError):
            os.waitpid(-1, os.WNOHANG)
    with suppress(ChildProcessError):
        while True:
            os.wait()
    sys.exit()


def _fork_and_report(reports):
    """Only a parent learns how a process ended, so one stays behind to tell its id and then its exit code."""
    with open(reports) as connection:  # noqa: PTH123
        request = json.loads(connection.readline())
        if (pid := os.fork()) == 0:
            return request
        try:
            os.write(reports, b"%d\n" % pid)
            os.write(reports, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)


def _become_fluxward(arguments, cwd, environment):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    if "STAND_IN" in environment:
        runpy.run_path(str(REDIRECT / "sitecustomize.py"))
    sys.argv = ["fluxward", *arguments]
    sys.exit(main())


if __name__ == "__main__":
    from bot.__main__ import main

    # A collection in a fork would otherwise copy every page that the imports filled.
    gc.freeze()
    _become_fluxward(**_serve())
