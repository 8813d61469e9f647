// @vitest-environment jsdom
import fc from "fast-check";
import {beforeAll, expect, test} from "vitest";
import {problemView} from "../../../src/components/traces/problem-view.js";
import {loadRenderer, traceText} from "../../../src/components/traces/trace-text.js";

beforeAll(loadRenderer);

const texts = (element, selector) => [...element.querySelectorAll(selector)].map((node) => node.textContent);
const markOf = (text, part, className = "answer") => {
  const start = text.lastIndexOf(part);
  return {start, end: start + part.length, className};
};

test("renders Markdown and formulas", () => {
  const view = traceText("## Plan\n1. **Add** \\(a_1 * b_1\\)\n3. Use `f`\n\n\\[\nx\n+ y\n\\]");
  expect(texts(view, ".heading, strong, code")).toEqual(["Plan", "Add", "f"]);
  expect(texts(view, "annotation")).toEqual(["a_1 * b_1", "\nx\n+ y\n"]);
  expect([...view.querySelectorAll("li")].map(({style}) => style.listStyleType)).toEqual(['"1. "', '"3. "']);
});

test.each(["2*3*4 = 24", "2**3 + 4**2", "(1+2)*(3+4)*5", "a_1 + b_2 and __init__", "<<3*4=12>> &amp; \\* x"])(
  "keeps every sign of %s",
  (text) => expect(traceText(text).textContent).toBe(text)
);

test("a mark lands on its own occurrence, in prose, lists, tables, code and formulas", () => {
  for (const text of [
    "7 and **7**",
    "7. 7",
    "|7|7|\n|-|-|\n|7|7|",
    "7\r\n\r\n> 7\r\n",
    "7\n```python\nx = 7 < 7\n```"
  ]) {
    const view = traceText(`${text}\n\nend`, {marks: [markOf(text, "7")]});
    expect(texts(view, "mark")).toEqual(["7"]);
    view.querySelector("mark").textContent = "here";
    expect(view.textContent).toMatch(/here\s*end$/);
  }
  const text = "\\(7\\) so \\(\\boxed{7}\\)";
  expect(texts(traceText(text, {marks: [markOf(text, "7")]}), "mark annotation")).toEqual(["\\boxed{7}"]);
});

test("marks may overlap, and raw text stays exact", () => {
  const text = "**ab**\r\n<think>cd";
  const view = traceText(text, {raw: true, marks: [markOf(text, "*ab", "slip"), markOf(text, "b**")]});
  expect(view.textContent).toBe(text);
  expect(texts(view, ".slip").join("")).toBe("*ab");
  expect(texts(view, ".answer").join("")).toBe("b**");
});

test("folds thinking, and builds it when it is opened", () => {
  const view = traceText("<think>hidden</think>shown");
  expect(texts(view, "p")).toEqual(["shown"]);
  view.querySelector("details").dispatchEvent(new Event("toggle"));
  expect(texts(view, "p")).toEqual(["hidden", "shown"]);
});

test("folds a loop, and unfolds what a passage is in", () => {
  const text = `<think>First.\n\n${"Let me try that once more.\n\n".repeat(20)}Last.</think>**Done**`;
  const view = traceText(text);
  expect(view.reveal(markOf(text, "Last")).toString()).toBe("Last");
  expect(texts(view, "p")).toEqual(["First.", "Let me try that once more.", "Last.", "Done"]);
  expect(texts(view, ".loop summary")[0]).toMatch(/^A loop: the same text 20 times/);
  expect(view.reveal(markOf(text, "once")).toString()).toBe("once");
  expect(texts(view, "details[open] details[open] p")).toHaveLength(19);
  expect(view.reveal(markOf(text, "**"))).toBeNull();
});

test("shows a question's escaped signs, tags and image marks as they were meant", async () => {
  const question = "Pay \\$5 or 9\\%, not `\\$`, for <image1>. Use <think>these</think> tags.";
  const view = problemView({image: () => Promise.reject(new Error("404"))}, {question, images: ["a"], absentImages: 2});
  expect(texts(view, ".trace-text")).toEqual(["Pay $5 or 9%, not \\$, for [image 1]. Use <think>these</think> tags."]);
  expect(view.textContent).toContain("2 images of this problem are not in the study.");
  await expect.poll(() => view.textContent).toContain("Image 1 of this problem cannot be shown.");
});

test("highlights a bare program", () => {
  const program = 'def f(x):\n    return x < 1 and "<b>&amp;"\n';
  const view = traceText(program, {code: true});
  expect(texts(view, ".hljs-keyword")).toEqual(["def", "return", "and"]);
  expect(view.textContent).toBe(program);
});

test("makes no link, image or script of anything", () => {
  const view = traceText(
    "<script>a()</script> <img src=x onerror=a()> [l](javascript:a()) ![i](/i.png) <http://localhost/>\n\n" +
      "\\(\\href{javascript:a()}{x}\\) \\(\\includegraphics{/i.png}\\) \\(\\htmlStyle{position:fixed}{x}\\)"
  );
  expect(view.querySelector("script, img, a, [href], [src], [style*=fixed]")).toBeNull();
  expect(view.textContent).toContain("<script>a()</script> <img src=x onerror=a()> [l](javascript:a())");
});

test("no word is lost, doubled or moved, whatever the markup", () => {
  const markup = fc.constantFrom(
    ..."\n,\n,\n\n,\r\n, ,    ,*,**,_,`,```,\n```\n,~~~,# ,> ,- ,\n- ,|,\n|-|-|\n,---,\\|,\t,\0".split(",")
  );
  fc.assert(
    fc.property(fc.array(fc.option(markup, {freq: 3}), {maxLength: 30, size: "max"}), (parts) => {
      const text = parts.map((part, i) => part ?? `é${i}é`).join("");
      expect(traceText(text).textContent.match(/é\d+é/g)).toEqual(text.match(/é\d+é/g));
    }),
    {seed: 1, numRuns: 1500}
  );
});
