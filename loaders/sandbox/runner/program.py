"""The process that a program runs in. Nothing that it says is trusted: it can only offer answers."""

import ast
import atexit
import contextlib
import itertools
import os
import pickle
import random
import sys
import threading
import types
from signal import ITIMER_PROF, setitimer

from . import confine
from .wire import HEADER, RAISED, VALUE, encode

# Loaded before the fork, to save each program the time.
import bisect, copy, datetime, functools, heapq, json, math, re, statistics, string, typing  # isort: skip


def serve(requests, replies, stdin, stdout, call_filter):
    """Loads one program, and then makes the calls that the tester asks for."""
    os.dup2(stdin, 0)
    os.dup2(stdout, 1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)
    sys.stdout = sys.__stdout__ = open(1, "w", encoding="utf-8", closefd=False)
    requests, replies = open(requests, "rb"), open(replies, "wb")

    def reply(kind, data, spent=0):
        replies.write(HEADER.pack(kind, spent, len(data)))
        replies.write(data)
        replies.flush()

    def attempt(seconds, function, arguments, named):
        try:
            # SIGPROF counts CPU time, and ends the process even inside a long call into C.
            setitimer(ITIMER_PROF, seconds)
            value = function(*arguments, **named)
            left, _ = setitimer(ITIMER_PROF, 0)
            reply(VALUE, encode(value), seconds - left)
        except BaseException as error:
            reply(RAISED, f"{type(error).__name__}: {error}"[:300].encode(errors="replace"))

    seconds, total, program = pickle.load(requests)
    confine.limit_program(total)
    if call_filter:
        call_filter.install()
    random.seed(0)
    reply(VALUE, b"")

    loaded = []
    attempt(seconds, lambda: loaded.append(load(**program)), (), {})
    while True:
        for arguments, seconds in pickle.load(requests):
            attempt(seconds, loaded[0], *pickle.loads(arguments))


def load(source, preamble="", entry=None, is_method=False, drop_examples=False):
    """Gives the function named `entry`. With no entry, the program is a script, and is run to its end."""
    module = types.ModuleType("program" if entry else "__main__")
    sys.modules[module.__name__] = module
    names = vars(module)
    exec(preamble, names)
    if not entry:
        return run_script(compile(source, "program", "exec"), names)
    if drop_examples:
        run_without_examples(source, entry, names)
    else:
        exec(compile(source, "program", "exec"), names)
    if is_method and "Solution" in names:
        return getattr(names["Solution"](), entry)
    if entry not in names:
        raise NameError(f"the program does not define {entry}")
    return names[entry]


def run_script(code, names):
    try:
        exec(code, names)
    except SystemExit:
        pass
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__):
        if not getattr(stream, "closed", False):
            stream.flush()


def run_without_examples(source, entry, names):
    """What follows the last definition is run only up to its first error, or its first call of the function."""
    body = ast.parse(source, "program").body
    end = max((i + 1 for i, statement in enumerate(body) if is_definition(statement, entry)), default=len(body))
    rest = itertools.takewhile(lambda statement: not calls(statement, entry), body[end:])
    exec(compile(ast.Module(body[:end], []), "program", "exec"), names)
    with contextlib.suppress(BaseException):
        exec(compile(ast.Module(list(rest), []), "program", "exec"), names)


def is_definition(statement, entry):
    if isinstance(statement, ast.Assign):
        return getattr(statement.targets[0], "id", None) == entry and not calls(statement, entry)
    return isinstance(statement, (ast.FunctionDef, ast.ClassDef))


def calls(statement, entry):
    return any(isinstance(node, ast.Call) and getattr(node.func, "id", None) == entry for node in ast.walk(statement))
