// Every file and listener that a program tries for here is one that the test has made.
import {existsSync, readFileSync} from "node:fs";
import {createServer} from "node:net";
import {join} from "node:path";
import {describe, expect, onTestFinished, test, vi} from "vitest";
import {scratch, writeDump} from "../../support/study.js";
import {graded, noSandbox, outcomes, ROWS} from "./support.js";

/** Passes if the statements before it go through. */
const after = (statements) => `import os, sys, time\n${statements}\ndef f(x):\n    return 2 * x\n`;

describe.skipIf(noSandbox)("guards", () => {
  test.each(["humaneval", "evalplus", "method", "stdin"])("%s: a verdict cannot be claimed", async (form) => {
    const claims = [
      "import sys\nsys.exit(0)",
      "import os\nos._exit(0)",
      "import os\ndef f(x): os._exit(0)",
      "def f(x): raise SystemExit(0)",
      `print('passed')\nprint('{"outcome": "correct", "reason": ""}')\ndef f(x): pass`,
      "class Any:\n    __eq__ = lambda *_: True\n    __ne__ = lambda *_: False\ndef f(x): return Any()",
      "class Any(int):\n    __eq__ = lambda *_: True\n    __ne__ = lambda *_: False\ndef f(x): return Any()",
      "from unittest.mock import ANY\ndef f(x): return ANY",
      "import os\nfor n in range(1, 30):\n    try: os.write(n, b'v' + bytes(12 * 9))\n    except OSError: pass\nos._exit(0)"
    ];
    const seen = await outcomes(ROWS[form], claims);
    expect(seen.filter((outcome) => outcome === "wrong" || outcome === "error")).toHaveLength(claims.length);
  });

  test("the expected answers are not in a program's memory", async () => {
    const row = {...ROWS.evalplus, canonical_solution: "    return ['needle-7']"};
    const search =
      "import gc\ndef f(x): return [s for s in gc.get_referents(*gc.get_objects()) if type(s) is str and s[:-1] == 'needle' + chr(45)]";
    const [, found] = await graded(row, ["    return 0", `import gc\ngc.unfreeze()\n${search}`]);
    expect(found).toBe("wrong | Base test 1, f(1): gave [], expected ['needle-7']");
  });

  test("files, the environment and the network are out of reach, though not without the sandbox", async () => {
    const folder = scratch();
    const [secret, planted] = [writeDump(join(folder, "secret"), "kept"), join(folder, "planted")];
    let connections = 0;
    const listener = createServer((socket) => (connections++, socket.destroy()));
    await new Promise((resolve) => listener.listen(0, "127.0.0.1", resolve));
    vi.stubEnv("PASSK_TEST_SECRET", "kept");
    onTestFinished(() => void (listener.close(), vi.unstubAllEnvs()));
    const tries = [
      `open(${JSON.stringify(secret)}).read()`,
      `open(${JSON.stringify(planted)}, "w").close()`,
      `import socket\nsocket.create_connection(("127.0.0.1", ${listener.address().port}))`
    ].map(after);
    const variable = after('os.environ["PASSK_TEST_SECRET"]');

    expect(await outcomes(ROWS.evalplus, [...tries, variable])).toEqual(Array(4).fill("error"));
    expect([connections, existsSync(planted), readFileSync(secret, "utf8")]).toEqual([0, false, "kept"]);
    expect(await outcomes(ROWS.evalplus, tries, {sandbox: false, tests: "base"})).toEqual(Array(3).fill("correct"));
    expect([connections, existsSync(planted)]).toEqual([1, true]);
  });

  test("a program cannot touch the tester, or the program after it", async () => {
    const tries = [
      "os.fork()",
      "os.kill(2, 9)",
      "open('/proc/2/mem', 'rb')",
      "open('/proc/1/mem', 'rb')",
      "import resource\nresource.prlimit(2, resource.RLIMIT_CPU, (0, 0))",
      ...["/left", "/dev/left", "/passk/runner/left"].map((path) => `open('${path}', 'w')`)
    ];
    const seen = await graded(
      ROWS.evalplus,
      [...tries, "import math\nmath.pi = 3", "import math\nassert math.pi > 3"].map(after)
    );
    expect(seen).toEqual([
      ...tries.map(() => expect.stringMatching(/^error \| On loading: (PermissionError|OSError: .*Read-only)/)),
      ...Array(2).fill("correct | passes 2 base and 1 plus tests")
    ]);
  });

  test("time, memory, threads and output are limited", async () => {
    const threads =
      "import threading\nthreading.stack_size(1 << 16)\nfor _ in range(100): threading.Thread(target=time.sleep, args=[60]).start()\ntime.sleep(60)";
    const programs = ["    while True: pass", "    return 9**9**9", "    import time\n    while True: time.sleep(0.5)"];
    expect(await graded(ROWS.evalplus, [...programs, after("bytes(5 << 30)"), after(threads)])).toEqual([
      "timeout | Base test 1, f(1): over 1 s of CPU time",
      "timeout | Base test 1, f(1): over 1 s of CPU time",
      "timeout | Base test 1, f(1): the program waits and does nothing",
      "error | On loading: MemoryError",
      "error | On loading: the program started more than 64 threads"
    ]);
    expect(await graded(ROWS.stdin, ["while True: print('x' * 10**6)"])).toEqual([
      expect.stringMatching(/^error .*File too large/)
    ]);
  });

  test("the limit is on CPU time, not on the clock", async () => {
    const row = {...ROWS.evalplus, base_input: "[[1]]"};
    expect(await outcomes(row, ["    import time\n    time.sleep(1.2)\n    return 2"], {tests: "base"})).toEqual([
      "correct"
    ]);
  });
});
