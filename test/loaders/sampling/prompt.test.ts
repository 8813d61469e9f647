import {describe, expect, it} from "vitest";
import {recipeOf} from "../../../loaders/study/sample-config.js";
import {promptFor} from "../../../loaders/sampling/prompt.js";

const FILES = {
  "a.png": Buffer.from("89504e470d0a1a0a", "hex"),
  "b.png": Buffer.from("ffd8ffe0", "hex"),
  "text.png": Buffer.from("hello")
};
const read = async (name) => FILES[name] ?? Promise.reject(new Error("ENOENT"));
const prompt = (problem, config = {}, kind = "math") =>
  promptFor({id: "7", columns: {}, ...problem}, kind, recipeOf({model: "m", ...config}).template, read);
const BOXED = "Please reason step by step, and put your final answer within \\boxed{}.";

describe("templates", () => {
  it("give the paper's prompts exactly", async () => {
    expect(await prompt({question: "Q"}, {template: "qwen-boxed"})).toBe(
      `<|im_start|>system\nYou are a helpful assistant.<|im_end|>\n<|im_start|>user\nQ\n${BOXED}<|im_end|>\n<|im_start|>assistant\n`
    );
    expect(await prompt({question: "Q"}, {template: "qwen25-math-cot"})).toBe(
      `<|im_start|>system\n${BOXED}<|im_end|>\n<|im_start|>user\nQ<|im_end|>\n<|im_start|>assistant\n`
    );
  });

  it("leave the question as it is", async () => {
    const question = "Is $$x$$ $& or $' or {format} or {question}?";
    expect(await prompt({question}, {template: "<{question}> \\boxed{}"})).toBe(`<${question}> \\boxed{}`);
  });

  it("ask a chat for a boxed answer, unless given a message", async () => {
    expect(await prompt({question: "Q"})).toEqual([{role: "user", content: `Q\n${BOXED}`}]);
    expect(await prompt({question: "Q"}, {system: "S", message: "{question}!"})).toEqual([
      {role: "system", content: "S"},
      {role: "user", content: "Q!"}
    ]);
  });

  it("list the choices, unless they are only their own letters", async () => {
    expect(await prompt({question: "Q", choices: ["red", "7"]}, {template: "{question}"})).toBe(
      "Q\nChoices:\n(A) red\n(B) 7"
    );
    expect(await prompt({question: "Q", choices: ["A", "B"]}, {template: "{question}"})).toBe("Q");
  });

  it("leave a function that is to be continued without its last newline", async () => {
    const question = 'def f():\n    """Doc."""\n';
    expect(await prompt({question}, {template: "humaneval"}, "code")).toBe(question.slice(0, -1));
    expect(await prompt({question}, {template: "{question}"}, "math")).toBe(question);
  });

  it("tell LiveCodeBench's two forms apart", async () => {
    const ask = async (starter_code) =>
      (await prompt({question: "Q", tests: {starter_code}}, {template: "livecodebench"}, "code"))[0].content;
    expect(await ask("")).toContain("standard input");
    expect(await ask("class Solution:")).toContain("```python\nclass Solution:\n```");
  });
});

describe("images", () => {
  const parts = async (question, images) =>
    (await prompt({question, images}, {message: "{question}"}, "visual"))[0].content.map(
      (part) => part.text ?? part.image_url.url
    );
  const [png, jpeg] = ["data:image/png;base64,iVBORw0KGgo=", "data:image/jpeg;base64,/9j/4A=="];

  it("go at their marks, once each, or else first", async () => {
    expect(await parts("Is <image2> like <image1>, as <image2> is?", ["a.png", "b.png"])).toEqual([
      "Is ",
      jpeg,
      " like ",
      png,
      ", as <image2> is?"
    ]);
    expect(await parts("What?", ["a.png"])).toEqual([png, "What?"]);
    expect(await parts("<image1>\n<image2>", ["a.png"])).toEqual([png, "\n<image2>"]);
  });

  it.each([
    [{images: ["gone.png"]}, {}, /gone.png is missing/],
    [{missingImages: ["7.jpg"]}, {}, /7.jpg is missing/],
    [{images: ["text.png"]}, {}, /is not a PNG/],
    [{images: ["a.png"]}, {template: "qwen-boxed"}, /template: chat/],
    [{question: "See <image1>."}, {}, /has none/]
  ])("are refused: %o", async (problem, config, message) => {
    await expect(prompt({question: "Q", ...problem}, config, "visual")).rejects.toThrow(message);
  });
});
