"""The tester's handle on a program's process."""

import math
import os
import pickle
import select
import signal
import socket
import subprocess
import time

from .failure import Failure
from .wire import HEADER, ORDER, RAISED, decode

LONGEST_REPLY = 512 << 20
MOST_THREADS = 64
TICK = 0.1
# A program that sleeps uses no CPU time. It may wait this long for each answer, or as long as it may compute.
LEAST_PATIENCE = 2


class Launcher:
    def __init__(self, orders):
        self.orders = orders
        self.nothing = os.open(os.devnull, os.O_RDWR)

    def start(self, descriptors):
        socket.send_fds(self.orders, [ORDER.pack(0)], descriptors)
        return self.answer()

    def end(self, pid):
        """Gives the exit code, or the negative of the signal that ended the process."""
        os.kill(pid, signal.SIGKILL)
        self.orders.sendall(ORDER.pack(pid))
        return self.answer()

    def answer(self):
        return ORDER.unpack(self.orders.recv(ORDER.size))[0]


class Process:
    """`seconds` of CPU time to load `program`, which holds the arguments of `load`, and `total` for its whole life."""

    def __init__(self, launcher, program, seconds, total, stdin=None, stdout=None):
        self.launcher, self.program, self.seconds, self.total = launcher, program, seconds, math.ceil(total)
        (their_requests, self.requests), (self.replies, their_replies) = os.pipe(), os.pipe()
        os.set_blocking(self.requests, False)
        self.pid = launcher.start(
            [their_requests, their_replies, stdin or launcher.nothing, stdout or launcher.nothing]
        )
        os.close(their_requests)
        os.close(their_replies)
        self.unsent, self.unread = bytearray(), bytearray()
        self.code, self.spent = None, 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.end()
        os.close(self.requests)
        os.close(self.replies)

    def end(self):
        if self.code is None:
            self.code = self.launcher.end(self.pid)
        return self.code

    def load(self):
        self.unsent += pickle.dumps((self.seconds, self.total, self.program))
        try:
            self.receive(60)
        except Failure as failure:
            # No line of the program has run yet, so this says nothing about it.
            raise SystemExit(f"a process could not be confined: {failure.detail}")
        self.receive(self.seconds)

    def ask(self, calls):
        """Each call is its `packed` arguments and its seconds. `receive` gives the answers in order."""
        self.unsent += pickle.dumps(calls)

    def call(self, arguments, seconds):
        self.ask([(arguments, seconds)])
        return value_of(self.receive(seconds))

    def receive(self, seconds):
        """The next answer, still encoded. `spent` is then the CPU time that it took."""
        self.fill(HEADER.size, seconds)
        kind, self.spent, size = HEADER.unpack_from(self.unread)
        if size > LONGEST_REPLY:
            raise Failure("error", f"the answer is over {LONGEST_REPLY >> 20} MB")
        end = HEADER.size + size
        self.fill(end, seconds)
        data = self.unread[HEADER.size : end]
        del self.unread[:end]
        if kind == RAISED:
            raise Failure("error", data[:300].decode(errors="replace").rstrip(": "))
        return data

    def fill(self, size, seconds):
        asleep, looked = 0, time.monotonic()
        while len(self.unread) < size:
            readable, writable, _ = select.select([self.replies], [self.requests] if self.unsent else [], [], TICK)
            if readable:
                data = os.read(self.replies, 1 << 16)
                if not data:
                    raise self.ending(seconds)
                self.unread += data
            elif writable:
                try:
                    del self.unsent[: os.write(self.requests, self.unsent)]
                except BrokenPipeError:
                    self.unsent.clear()
            if time.monotonic() - looked < TICK:
                continue
            # Time spent waiting for a core is not counted, so a busy machine changes no verdict.
            looked, states = time.monotonic(), thread_states(self.pid)
            if len(states) > MOST_THREADS:
                raise Failure("error", f"the program started more than {MOST_THREADS} threads")
            asleep += 0 if readable or writable or set(states) & set("RDU") else TICK
            if asleep > max(seconds, LEAST_PATIENCE):
                raise Failure("timeout", "the program waits and does nothing")

    def ending(self, seconds):
        code = self.end()
        if code == -signal.SIGPROF:
            return Failure("timeout", f"over {seconds:.3g} s of CPU time")
        if code == -signal.SIGXCPU:
            return Failure("timeout", f"over {self.total} s of CPU time in all")
        if code < 0:
            return Failure("error", f"the program was ended by a signal: {signal.strsignal(-code)}")
        return Exited("error", f"the program exited with status {code} before it answered")


class Exited(Failure):
    """The program ended its own process."""


def packed(arguments, named=None):
    return pickle.dumps((arguments, named or {}))


def value_of(data):
    try:
        return decode(data)
    except Exception:
        raise Failure("error", "the answer is not plain data") from None


def thread_states(pid):
    """A letter for each thread, as ps shows it: R is running or ready to, and D or U is waiting for a disk."""
    if not os.path.exists("/proc/self/task"):
        return subprocess.run(["/bin/ps", "-o", "state=", "-p", str(pid)], capture_output=True, text=True).stdout[:1]
    states = ""
    for thread in os.listdir(f"/proc/{pid}/task"):
        try:
            with open(f"/proc/{pid}/task/{thread}/stat", "rb") as file:
                states += chr(file.read().rpartition(b") ")[2][0])
        except (OSError, IndexError):
            pass  # The thread has just ended.
    return states
