"""Runs programs against tests. It starts as two processes.

The tester talks to Node, holds the tests and gives the verdicts. The launcher forks a process for each program. It never
sees a test, so no program finds an expected answer in the memory that it inherits.
"""

import gc
import os
import socket
import sys

from . import confine, program
from .wire import ORDER


def launch(orders, sandboxed):
    """An order with descriptors starts a process. One without waits for a process, and gives its exit code."""
    call_filter = confine.CallFilter() if sandboxed else None
    gc.freeze()
    while True:
        order, descriptors, _, _ = socket.recv_fds(orders, ORDER.size, 4)
        if not order:
            return
        if not descriptors:
            _, status = os.waitpid(ORDER.unpack(order)[0], 0)
            orders.sendall(ORDER.pack(os.waitstatus_to_exitcode(status)))
            continue
        pid = os.fork()
        if pid == 0:
            try:
                orders.close()
                program.serve(*descriptors, call_filter)
            finally:
                os._exit(1)
        for descriptor in descriptors:
            os.close(descriptor)
        orders.sendall(ORDER.pack(pid))


def main():
    sandboxed = sys.argv.pop() == "sandboxed"
    if sandboxed:
        confine.hide_memory()
    launcher_end, tester_end = socket.socketpair()
    if os.fork():
        tester_end.close()
        launch(launcher_end, sandboxed)
    else:
        launcher_end.close()
        from . import tester

        tester.serve(tester_end)


main()
