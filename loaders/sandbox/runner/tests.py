"""What the forms of tests have in common."""

import ast


class Tests:
    def run(self, program):
        """Says what the program passed, or raises its first Failure."""
        raise NotImplementedError

    def take_news(self):
        """What has been learnt of the expected answers since the last call, for Node to keep."""
        return None


class FunctionTests(Tests):
    """Tests of a function that a prompt begins or describes."""

    def __init__(self, launcher, row):
        self.launcher, self.entry, self.prompt = launcher, row["entry_point"], row.get("prompt") or ""
        self.preamble = preamble_of(self.prompt, self.entry)
        solution = row.get("canonical_solution")
        start = self.prompt if self.preamble is not None else ""
        self.reference = solution and {"source": start + solution, "entry": self.entry}

    def whole(self, program):
        """A program that stands alone may still use the prompt's imports and helpers."""
        loading = {"entry": self.entry, "drop_examples": program["fenced"]}
        if program["continues"]:
            return {**loading, "source": self.prompt + program["text"]}
        return {**loading, "source": program["text"], "preamble": self.preamble or ""}


def preamble_of(prompt, entry):
    """A prompt without the function that it begins. None if the prompt is not Python."""
    for ending in ("", "\n    pass"):
        try:
            body = ast.parse(prompt + ending).body
        except SyntaxError:
            continue
        return "\n".join(ast.unparse(statement) for statement in body if getattr(statement, "name", None) != entry)
    return None
