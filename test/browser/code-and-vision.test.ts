// From a server to a built site: programs with their outcomes, and problems with their pictures.
import {writeFileSync} from "node:fs";
import {join} from "node:path";
import {crc32, deflateSync} from "node:zlib";
import {afterAll, beforeAll, describe, expect, test} from "vitest";
import {stringify} from "yaml";
import {buildSite} from "../../loaders/site/build.js";
import {listFiles} from "../../loaders/files.js";
import {updateStudy} from "../../loaders/site/update.js";
import {noSandbox, ROWS} from "../loaders/sandbox/support.js";
import {axeViolations, overflow, PHONE, settled, useBrowser} from "../support/browser.js";
import {fakeVllm} from "../support/fake-vllm.js";
import {host} from "../support/host.js";
import {says, text} from "../support/review-page.js";
import {scratch, writeDump} from "../support/study.js";

const {visit} = useBrowser();
const hosts = [];
afterAll(() => hosts.forEach((server) => server.close()));

/** A black picture, known by its width. */
function png(width) {
  const number = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (name, data) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([number(data.length), body, number(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([number(width), number(8), Buffer.from([8, 0, 0, 0, 0])])),
    chunk("IDAT", deflateSync(Buffer.alloc(8 * (width + 1)))),
    chunk("IEND", Buffer.alloc(0))
  ]);
}

/** Samples four responses to each problem, builds the site, and hosts that folder alone. */
async function published(dir, problems, respond) {
  const server = await fakeVllm({respond});
  const sample = {server: server.url, model: "fake-model", n: 4, template: "chat", max_tokens: 256};
  writeDump(join(dir, "set.jsonl"), problems);
  const config = {simulated: true, benchmarks: {set: {problems: "set.jsonl"}}, runs: {base: {role: "base", sample}}};
  writeDump(join(dir, "study.yaml"), stringify(config));
  const study = await updateStudy(dir, {sample: {output: {write() {}}}, notify() {}}).finally(() => server.close());
  const out = scratch();
  await buildSite(dir, out);
  hosts.push(await host(out, join(out, "data")));
  return {out, url: hosts.at(-1).url, samples: await study.samples("set", "base")};
}

describe.skipIf(noSandbox)("code", () => {
  const BODIES = ["return 2 * x", "return '<img src=/acted>' * 40", "return y", "while True: pass"];
  let site;
  beforeAll(async () => {
    const respond = ({seed}) => `Here it is.\n\n\`\`\`python\ndef f(x):\n    ${BODIES[seed % 4]}\n\`\`\``;
    site = await published(scratch(), [ROWS.evalplus], respond);
  });

  test.each([
    ["correct", "✓ Correct", "passes 2 base and 1 plus tests"],
    ["wrong", "✕ Wrong", "Base test 1, f(1): gave '<img src=/acted>"],
    ["error", "✕ Wrong · error", "Base test 1, f(1): NameError"],
    ["timeout", "✕ Wrong · timeout", "Base test 1, f(1): over 1 s of CPU time"]
  ])("a trace shows its program, the outcome %s and why", async (outcome, tag, reason) => {
    const {sample} = site.samples.find((each) => each.outcome === outcome);
    const page = await visit(`${site.url}traces.html?problem=twice&run=base&sample=${sample}`, {viewport: PHONE});
    expect(await text(page, ".verdict .tag")).toBe(tag);
    expect(await text(page, ".verdict")).toContain(reason);
    expect(await text(page, ".pane .hljs-keyword")).toBe("def");
    expect(await overflow(page)).toBe(0);
    if (outcome === "wrong") expect(await axeViolations(page)).toEqual([]);
  });

  test("the workbench shows the program, and there is no vote", async () => {
    const page = await visit(`${site.url}review.html?queue=random`);
    expect(await text(page, ".bench-trace .hljs-keyword")).toBe("def");
    await page.goto(`${site.url}boundary.html?measure=maj`);
    await says(page, ".curves-view .notice", "maj@k is not applicable to code");
  });
});

describe("pictures", () => {
  const widths = async (page, within) => {
    await settled(page);
    return page.locator(`${within} img`).evaluateAll((images) => images.map((image) => image.naturalWidth));
  };
  let site;
  beforeAll(async () => {
    const dir = scratch();
    writeFileSync(join(dir, "narrow.png"), png(30));
    const wide = `data:image/png;base64,${png(900).toString("base64")}`;
    const problems = [
      {
        id: "two",
        question: "Which is wider? <image1> <image2>",
        images: ["narrow.png", wide],
        options: ["the first", "the second"],
        answer: "B"
      },
      {id: "one", question: "What is a seventh of its width?", image: "narrow.png", answer: "4.3", precision: 1}
    ];
    // The simulated model reads each width from the picture that it was sent.
    site = await published(dir, problems, ({body, seed}) => {
      const sent = body.messages[0].content.flatMap(({image_url}) => image_url?.url.split(",")[1] ?? []);
      const [first, second] = sent.map((data) => Buffer.from(data, "base64").readUInt32BE(16));
      const wider = second > first ? ["B", "\\text{the second}"] : ["A", "A"];
      return `\\boxed{${second ? wider[seed % 2] : first / 7}}`;
    });
  });

  test("they reach the model, are graded by letter, content and precision, and are published once", async () => {
    expect(site.samples.map(({correct}) => correct)).toEqual(Array(8).fill(true));
    expect(await listFiles(join(site.out, "data/images"))).toHaveLength(2);
  });

  test("the traces page and the workbench show them", async () => {
    const page = await visit(`${site.url}traces.html?problem=two`, {viewport: PHONE});
    expect(await widths(page, ".problem")).toEqual([30, 900]);
    expect(await overflow(page)).toBe(0);
    expect(await axeViolations(page)).toEqual([]);
    await page.goto(`${site.url}review.html?queue=random`);
    expect((await widths(page, ".bench-problem"))[0]).toBe(30);
  });

  test("the guessing line goes with the multiple-choice problems", async () => {
    const page = await visit(`${site.url}boundary.html`);
    await says(page, ".curves-view", "guessing");
    await page.getByLabel("Drop 1 multiple-choice problem").check();
    await expect.poll(() => text(page, ".curves-view"), {timeout: 60_000}).not.toContain("guessing");
  });
});
