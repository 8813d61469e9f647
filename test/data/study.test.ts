// The bundled study: its golds, its completeness, and that its README quotes what the samples show.
import {cpSync, readdirSync, readFileSync, statSync} from "node:fs";
import {join} from "node:path";
import {beforeAll, describe, expect, it} from "vitest";
import {BUNDLED_STUDY} from "../../loaders/package.js";
import {statsOf} from "../../loaders/site/stats.js";
import {studyRows} from "../../loaders/sql/database.js";
import {Study} from "../../loaders/study/study.js";
import {updateStudy} from "../../loaders/site/update.js";
import {scratch} from "../support/study.js";

const read = (path) => readFileSync(join(BUNDLED_STUDY, path), "utf8");
const rowsOf = (path) =>
  read(path)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const problems = rowsOf("problems.jsonl");

/** From the numbers in the order that the question states them, so this checks the text that the models saw. */
const SOLVE = {
  gain: (a, b) => a + b,
  loss: (a, b) => a - b,
  boxes: (a, b) => a * b,
  share: (a, b) => a / b,
  distance: (speed, hours) => speed * hours,
  area: (a, b) => a * b,
  compare: (a, b) => a - b,
  start: (given, left) => given + left,
  times: (a, b) => a * b,
  pages: (all, read) => all - read,
  weeks: (weekly, goal) => goal / weekly,
  younger: (age, gap) => age + gap,
  bus: (aboard, off, on) => aboard - off + on,
  packs: (packs, size, given) => packs * size - given,
  "three-days": (a, b, c) => a + b + c,
  change: (money, tickets, price) => money - tickets * price,
  together: (a, more) => a + (a + more),
  taxi: (fee, rate, miles) => fee + rate * miles,
  perimeter: (a, b) => 2 * (a + b),
  teams: (boys, girls, size) => (boys + girls) / size,
  shopping: (a, b, c, d) => a * b + c * d,
  stock: (a, b, c, d) => a - b - c + d,
  wages: (rate, hours, days, spent) => rate * hours * days - spent,
  legs: (cows, chickens) => 4 * cows + 2 * chickens,
  mean: (a, b, c) => (a + b + c) / 3,
  think: (factor, added, result) => (result - added) / factor,
  "sum-difference": (sum, difference) => (sum + difference) / 2,
  sequence: (first, step, term) => first + step * (term - 1),
  handshakes: (n) => (n * (n - 1)) / 2,
  consecutive: (sum) => sum / 3 + 1
};

describe("the bundled study", () => {
  let dir, stats;
  const notices = [];
  beforeAll(async () => {
    dir = join(scratch(), "study");
    cpSync(BUNDLED_STUDY, dir, {recursive: true, filter: (path) => !path.endsWith(".cache")});
    stats = await statsOf(dir, (notice) => notices.push(notice));
  }, 120_000);

  it("has golds that follow from its questions", () => {
    expect(new Set(problems.map(({question}) => question)).size).toBe(120);
    for (const {question, answer, family} of problems) {
      expect(`${SOLVE[family](...question.match(/\d+/g).map(Number))}`, question).toBe(answer);
    }
  });

  it("has 150 more problems, each in a wording of its own and with a gold that is hard to guess", () => {
    const more = rowsOf("new-wordings.jsonl");
    const wordings = (rows) => new Set(rows.map(({question}) => question.replace(/\d+/g, "#")));
    expect(wordings([...more, ...problems]).size - wordings(problems).size).toBe(150);
    const isEasy = ({question, answer}) => answer <= 20 || answer % 5 === 0 || question.match(/\d+/g).includes(answer);
    expect(more.filter(isEasy)).toEqual([]);
  });

  it("lacks nothing, so that opening it contacts no server", async () => {
    const missing = [];
    await updateStudy(dir, {sample: {dryRun: (line) => missing.push(line)}});
    expect([...missing, ...notices]).toEqual([]);
  });

  it("was sampled with the prompt of training, and the same settings for every run", async () => {
    const {start, ...trained} = (await Study.open(dir)).config.runs;
    expect(start.sample.template).toBe(read("../recipe/prompt.txt"));
    const settings = ({template, temperature, top_p, max_tokens, seed}) => [
      template,
      temperature,
      top_p,
      max_tokens,
      seed
    ];
    for (const {sample} of Object.values(trained)) expect(settings(sample)).toEqual(settings(start.sample));
  });

  it("shows the results that its README quotes", () => {
    const tables = read("README.md").split(/^### /m);
    expect(stats.runs).toHaveLength(19);
    for (const {benchmark, run, k, pass} of stats.runs) {
      const cells = [1, 4, 32, 128].map((at) => (k.includes(at) ? `${(100 * pass[k.indexOf(at)]).toFixed(1)}%` : ""));
      const table = tables.find((text) => text.startsWith(`On \`${benchmark}\``));
      expect(table).toContain(`| \`${run}\` | ${cells.join(" | ")} |`);
    }
  });

  it("supports the leads that its README gives, with each family counted once, in stats and in SQL", async () => {
    const short = stats.comparisons.filter(({run}) => !run.startsWith("long-"));
    const leads = short.map(({run, k, lower}) => [run, k.findLast((_, i) => lower[i] > 0)]);
    expect(Object.fromEntries(leads)).toEqual({grpo: 4, distilled: 1, "grpo-20": undefined});
    expect(short[0].cluster).toEqual({column: "family", groups: 30, uneven: false});
    const sql = "SELECT max(k) AS k FROM comparisons WHERE run = 'grpo' AND lower > 0";
    expect(await studyRows(dir, {sql})).toEqual([{k: 4}]);
  });

  it("establishes the crossover that its README gives on new-wordings, and not on word-problems", () => {
    const crossovers = stats.comparisons.filter(({run}) => run === "long-800");
    expect(crossovers.map(({benchmark, crossover}) => [benchmark, crossover.observed, crossover.established])).toEqual([
      ["word-problems", 10, false],
      ["new-wordings", 4, true]
    ]);
  });

  it("takes at most 20 MB", () => {
    const files = readdirSync(dir, {recursive: true}).filter((path) => !path.includes(".cache"));
    expect(files.reduce((bytes, path) => bytes + statSync(join(dir, path)).size, 0)).toBeLessThan(20e6);
  });
});
