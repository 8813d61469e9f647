"""HumanEval's form: `test` defines check(candidate).

The check runs in the tester, and each call of the candidate goes to the program's process and back.
"""

import ast
import random
import traceback

from .failure import BadTests, Failure, brief, call_text, clip, reference_solution
from .process import Process, packed
from .tests import FunctionTests

# As in human-eval, for all of a problem's tests together.
SECONDS = 3


class HumanEvalTests(FunctionTests):
    def __init__(self, launcher, request):
        row = request["row"]
        super().__init__(launcher, row)
        self.source = row["test"]
        self.code = compile(self.source, "test", "exec")
        if "check" not in self.code.co_names:
            raise BadTests("Its test defines no function check(candidate).")
        if self.reference:
            with reference_solution():
                self.check(self.reference)

    def run(self, program):
        return self.check(self.whole(program))

    def check(self, program):
        calls = []
        with Process(self.launcher, program, SECONDS, SECONDS) as process:
            process.load()

            def candidate(*arguments, **named):
                calls.append([arguments])
                calls[-1].append(process.call(packed(arguments, named), SECONDS))
                return calls[-1][1]

            random.seed(0)
            names = {}
            try:
                exec(self.preamble or "", names)
                names[self.entry] = candidate
                exec(self.code, names)
                names["check"](candidate)
            except Failure as failure:
                raise failure.at(call_text(self.entry, calls[-1][0]))
            except Exception as error:
                if not calls:
                    raise BadTests(f"Its test fails before it calls the program. {error!r}") from None
                raise Failure("wrong", f"gave {brief(calls[-1][-1])}").at(self.failing_line(error)) from None
        if not calls:
            raise BadTests("Its test never calls the program.")
        return "passes the tests"

    def failing_line(self, error):
        line = [
            number for frame, number in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == "test"
        ]
        statements = [node for node in ast.walk(ast.parse(self.source)) if isinstance(node, ast.stmt)]
        innermost = [node for node in statements if node.lineno <= line[-1] <= node.end_lineno][-1]
        if isinstance(innermost, ast.Assert):
            innermost.msg = None
        return clip(ast.unparse(innermost))
