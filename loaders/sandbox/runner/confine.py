"""What keeps a program from the tester and from other programs. Bubblewrap keeps all of them from the machine."""

import ctypes
import errno
import os
import resource
import struct

MEMORY = 4 << 30
STACK = 1 << 30
PRINTED = 64 << 20

# The system calls that computing needs, by their numbers on x86-64 and on ARM64. None of them starts a process, opens
# a socket, sends a signal or leaves anything behind.
ALLOWED = {
    "read": (0, 63), "write": (1, 64), "readv": (19, 65), "writev": (20, 66), "pread64": (17, 67), "lseek": (8, 62),
    "open": (2, None), "openat": (257, 56), "close": (3, 57), "dup": (32, 23), "dup2": (33, None), "dup3": (292, 24),
    "stat": (4, None), "fstat": (5, 80), "lstat": (6, None), "newfstatat": (262, 79), "statx": (332, 291),
    "access": (21, None), "faccessat": (269, 48), "readlink": (89, None), "readlinkat": (267, 78),
    "getdents64": (217, 61), "getcwd": (79, 17),
    "mmap": (9, 222), "mprotect": (10, 226), "munmap": (11, 215), "mremap": (25, 216), "madvise": (28, 233),
    "brk": (12, 214),
    "rt_sigaction": (13, 134), "rt_sigprocmask": (14, 135), "rt_sigreturn": (15, 139), "sigaltstack": (131, 132),
    "restart_syscall": (219, 128), "setitimer": (38, 103), "alarm": (37, None),
    "futex": (202, 98), "set_robust_list": (273, 99), "rseq": (334, 293), "sched_yield": (24, 124),
    "sched_getaffinity": (204, 123), "exit": (60, 93), "exit_group": (231, 94),
    "clock_gettime": (228, 113), "clock_getres": (229, 114), "gettimeofday": (96, 169), "times": (100, 153),
    "nanosleep": (35, 101), "clock_nanosleep": (230, 115), "select": (23, None), "pselect6": (270, 72),
    "getpid": (39, 172), "gettid": (186, 178), "getuid": (102, 174), "geteuid": (107, 175), "getgid": (104, 176),
    "getegid": (108, 177), "getrusage": (98, 165), "getrandom": (318, 278), "uname": (63, 160), "sysinfo": (99, 179),
}  # fmt: skip
CLONE, CLONE3, FCNTL, IOCTL, PRLIMIT = (56, 220), (435, 435), (72, 25), (16, 29), (302, 261)
MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

# Classic BPF over struct seccomp_data, as in seccomp(2).
LOAD, IF_EQUAL, IF_AT_LEAST, IF_BITS, RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
NUMBER, ARCHITECTURE, ARGUMENTS = 0, 4, 16
ALLOW, FAIL = 0x7FFF0000, 0x00050000
CLONE_THREAD, F_GETLK = 0x10000, 5
PR_SET_DUMPABLE, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS, SECCOMP_MODE_FILTER = 4, 22, 38, 2

libc = ctypes.CDLL(None, use_errno=True)


def prctl(*arguments):
    if libc.prctl(*map(ctypes.c_ulong, (*arguments, 0, 0, 0)[:5])):
        raise OSError(ctypes.get_errno(), f"prctl({arguments[0]}) failed")


def hide_memory():
    """Closes /proc/PID/mem and /proc/PID/fd to other processes of the same user."""
    prctl(PR_SET_DUMPABLE, 0)


class CallFilter:
    """A seccomp filter, which is built once and installed in each program's process."""

    def __init__(self):
        machine = os.uname().machine
        if machine not in MACHINES:
            raise SystemExit(f"there is no system-call filter for {machine}")
        code = b"".join(struct.pack("HBBI", *step) for step in filter_steps(*MACHINES[machine]))
        self.code = ctypes.create_string_buffer(code)
        self.header = ctypes.create_string_buffer(struct.pack("HP", len(code) // 8, ctypes.addressof(self.code)))

    def install(self):
        prctl(PR_SET_NO_NEW_PRIVS, 1)
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(self.header))


def filter_steps(column, architecture):
    """Each step is an operation, the steps to skip if its test holds, those to skip if not, and an operand."""
    allow, deny = (RETURN, 0, 0, ALLOW), (RETURN, 0, 0, FAIL | errno.EPERM)

    def on(call, *steps):
        return [] if call[column] is None else [(IF_EQUAL, 0, len(steps), call[column]), *steps]

    def argument(index):
        return (LOAD, 0, 0, ARGUMENTS + 8 * index)

    return [
        *[(LOAD, 0, 0, ARCHITECTURE), (IF_EQUAL, 1, 0, architecture), deny, (LOAD, 0, 0, NUMBER)],
        *[step for call in ALLOWED.values() for step in on(call, allow)],
        # Threads, but no processes. A filter cannot read the flags of clone3, and without it libc uses clone.
        *on(CLONE, argument(0), (IF_BITS, 0, 1, CLONE_THREAD), allow, deny),
        *on(CLONE3, (RETURN, 0, 0, FAIL | errno.ENOSYS)),
        # A descriptor's flags, but not locks, or the signals that F_SETOWN sends.
        *on(FCNTL, argument(1), (IF_AT_LEAST, 1, 0, F_GETLK), allow, deny),
        *on(IOCTL, (RETURN, 0, 0, FAIL | errno.ENOTTY)),
        # Its own limits only.
        *on(PRLIMIT, argument(0), (IF_EQUAL, 0, 1, 0), allow, deny),
        deny,
    ]


def limit(kind, soft, hard):
    """A limit that is lower already stays, and one that the system does not have is passed over."""
    ceiling = resource.getrlimit(kind)[1]
    if ceiling != resource.RLIM_INFINITY:
        soft, hard = min(soft, ceiling), ceiling if hard == resource.RLIM_INFINITY else min(hard, ceiling)
    try:
        resource.setrlimit(kind, (soft, hard))
    except ValueError:
        pass


def limit_program(seconds):
    limit(resource.RLIMIT_CPU, seconds, seconds + 1)
    limit(resource.RLIMIT_AS, MEMORY, MEMORY)
    limit(resource.RLIMIT_STACK, STACK, resource.RLIM_INFINITY)
    limit(resource.RLIMIT_FSIZE, PRINTED, PRINTED)
    limit(resource.RLIMIT_NOFILE, 64, 64)
    limit(resource.RLIMIT_CORE, 0, 0)
