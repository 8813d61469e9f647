"""Grades each set in a JSON file with Math-Verify at its defaults, and prints the verdicts and the CPU time."""
import json
import logging
import sys
import time
from functools import cache
from importlib.metadata import version

from math_verify import parse, verify

logging.disable(logging.CRITICAL)
verify(parse("$1$"), parse(r"\boxed{\frac{2}{2}}"))  # Its parser is built on first use.

results = {}
with open(sys.argv[1], encoding="utf8") as file:
    sets = json.load(file)
for name, cases in sets.items():
    read_gold = cache(lambda gold: parse(rf"\boxed{{{gold.strip('$')}}}"))
    start = time.process_time()
    verdicts = [bool(verify(read_gold(case["gold"]), parse(case["response"]))) for case in cases]
    results[name] = {"seconds": time.process_time() - start, "verdicts": verdicts}
print(json.dumps({"version": version("math-verify"), "results": results}))
