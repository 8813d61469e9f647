import {expect, test} from "vitest";
import {extractProgram} from "../../../../src/lib/grading/code/extract.js";
import {testsOf} from "../../../../src/lib/grading/code/forms.js";

const F = "```";
const head = testsOf({
  id: "p",
  tests: {entry_point: "f", test: "def check(c): pass", prompt: 'def f(x):\n    """Doc."""\n'}
});
const script = testsOf({id: "p", tests: {public_test_cases: "[]", metadata: "{}"}});
const whole = "def f(x):\n    return x\n";
const body = "    return x\n";

test.each([
  ["a bare body", body, body, true],
  ["a body after a comment", `# so\n${body}`, `# so\n${body}`, true],
  ["a body, then a closing fence and more", `${body}${F}\nUse it so:\n${F}python\nf(1)\n${F}`, body, true],
  ["a body that defines the function again", body + whole, body + whole, true],
  ["a bare function", whole, whole, false],
  ["a bare function after a space", ` ${whole}`, whole, false],
  ["a bare function, then a closing fence", `${whole}${F}\nThat is all.\n`, whole, false],
  ["a block", `Here:\n${F}python\n${whole}${F}\nDone.`, whole, false],
  ["a block after a space and words", ` Here:\n${F}\n${whole}${F}`, whole, false],
  ["a block that opens and closes within lines", `Here: ${F}Python3\n${whole.trim()}${F}`, whole.trim(), false],
  ["a block after indented words", `  Sure.\n${F}python\n${whole}${F}`, whole, false],
  ["an unmarked block after indented words", `  Here:\n${F}\n${whole}${F}`, whole, false],
  ["a body, then a block that uses it", `${body}${F}python\nf(1)\n${F}`, body, true],
  ["a block that is cut off", `${F}py\n${whole}`, whole, false],
  ["a block that holds only the body", `${F}python\n${body}${F}`, body, true],
  ["a block in a list", `1. So:\n   ${F}python\n   def f(x):\n       return x\n   ${F}`, whole, false],
  ["a block, then its use", `${F}python\n${whole}${F}\n${F}python\nprint(f(1))\n${F}\n${F}\n1\n${F}`, whole, false],
  ["a draft, then a better one", `${F}python\ndef f(x): pass\n${F}\n${F}python\n${whole}${F}`, whole, false],
  ["a block after thinking", `<think>${F}python\ndef f(x): pass\n${F}</think>\n${F}python\n${whole}${F}`, whole, false],
  ["Windows line ends", `${F}python\r\ndef f(x): return x\r\n${F}\r\n`, "def f(x): return x\r\n", false]
])("%s", (_, response, text, continues) => {
  expect(extractProgram(response, head)).toMatchObject({text, continues});
});

test("a fence in a bare function's docstring is part of it", () => {
  const response = `def f(x):\n    '''\n    ${F}python\n    f(1)\n    ${F}\n    '''\n${body}`;
  expect(extractProgram(response, head).text).toBe(response);
});

test("the span is where the program stands", () => {
  const response = `<think>Hm.</think>Here 😀:\n${F}python\n${whole}${F}`;
  const {start, end} = extractProgram(response, head);
  expect(response.slice(start, end)).toBe(whole);
});

test("a script is the last Python block, not the output that follows it", () => {
  const response = `${F}\n3 4\n${F}\n${F}python\nprint(7)\n${F}\nIt prints:\n${F}\n7\n${F}`;
  expect(extractProgram(response, script).text).toBe("print(7)\n");
});

test.each([
  [" \n", "the response is empty"],
  [`<think>${F}python\n${whole}${F}`, "the thinking never ends"],
  [`<think>${whole}</think>`, "nothing follows the thinking"],
  [`${F}cpp\nint main() {}\n${F}`, "no code block is in Python"],
  [`${F}python\n${F}`, "the code block is empty"]
])("%j has no program", (response, why) => {
  expect(extractProgram(response, head)).toBe(why);
});

test("tests of an unknown form are refused, with the fields that are needed", () => {
  expect(() => testsOf({id: "7", tests: {test_list: "[]"}})).toThrow(/problem 7: .*no form[^]*entry_point, test/);
});
