"""The process that a program runs in. Nothing that it says is trusted: it can only offer answers."""

import ast
import atexit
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
import bisect, copy, datetime, functools, heapq, itertools, json, math, re, statistics, string, typing  # isort: skip


def serve(requests, replies, stdin, stdout, call_filter):
    """Loads one program, and then makes the calls that the judge asks for."""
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
    code = compile(without_examples(source, entry) if drop_examples else source, "program", "exec")
    if not entry:
        return run_script(code, names)
    exec(code, names)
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


def without_examples(source, entry):
    """Cuts a program where, after its last definition, it starts to try its own function out."""
    tree = ast.parse(source, "program")
    for index in reversed(range(len(tree.body))):
        statement = tree.body[index]
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            break
        calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
        defines = isinstance(statement, ast.Assign) and getattr(statement.targets[0], "id", None) == entry
        if not defines and any(getattr(called, "id", None) == entry for called in calls):
            del tree.body[index:]
    return tree
