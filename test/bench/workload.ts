// Simulated dumps in the layout of the paper's harness, for measuring speed and memory. The text is made-up working
// with random numbers, and the verdicts are right by construction.
import {mkdir, open} from "node:fs/promises";
import {join} from "node:path";
import {seededRandom} from "../../src/lib/random.js";

const SAMPLES_A_FILE = 32;
const SUBJECTS = ["Algebra", "Counting", "Geometry", "Number theory", "Precalculus"];
const WORDS = `the of a to we is and that so this which since then can find first next value number sum product equation
  term side angle ratio factor divide multiply substitute simplify expand solve given get have need both each therefore
  remainder integer positive root square length area radius triangle circle probability outcomes coefficient constant
  polynomial function domain vector matrix modulo prime least greatest common possible condition check must where`.split(
  /\s+/
);

function writer(random) {
  const whole = (below) => Math.floor(random() * below);
  const number = () => 1 + whole(random() < 0.7 ? 12 : 500);
  const sentence = () =>
    Array.from({length: 6 + whole(12)}, () => WORDS[Math.floor(WORDS.length * random() ** 2)]).join(" ");
  const formula = () =>
    [
      `${number()}x^2 + ${number()}x - ${number()} = 0`,
      `\\frac{${number()}}{${number()}} \\cdot \\left(${number()} + y\\right) = \\frac{${number()}y}{${number()}}`,
      `\\sqrt{${number()}^2 + (a - ${number()})^2} \\leq ${number()}`,
      `\\sum_{k=1}^{${number()}} \\binom{n}{k} \\equiv r \\pmod{${number()}}`
    ][whole(4)];
  const paragraph = () =>
    random() < 0.5 ? `So ${sentence()}: \\(${formula()}\\).` : `Now ${sentence()}.\n\\[\n${formula()}\n\\]`;
  const paragraphs = Array.from({length: 5000}, paragraph);
  return {
    sentence,
    /** Some responses have a character beyond Latin-1, as real ones do, which doubles their size in memory. */
    working(length) {
      let text = random() < 0.05 ? "We know that π ≈ 3.14.\n\n" : "";
      while (text.length < length) text += `${paragraphs[whole(paragraphs.length)]}\n\n`;
      return text;
    }
  };
}

/** Writes OUT/base and OUT/rl. With the defaults that is 128,000 samples in about 255 MB. */
export async function writeWorkload(out, {problems = 500, n = 128, meanLength = 1720} = {}) {
  const random = seededRandom(2504);
  const {sentence, working} = writer(random);
  const rows = Array.from({length: problems}, (_, idx) => ({
    idx,
    question: `Problem ${idx}: ${sentence()}, ${sentence()}. Find ${sentence()}.`,
    gt: [`${idx}`, `\\frac{${idx}}{1009}`, `${idx + 2}\\sqrt{2}`, `(${idx}, -1)`, `${idx + 1}`][idx % 5],
    gt_cot: working(500),
    subject: SUBJECTS[idx % SUBJECTS.length]
  }));
  const rates = rows.map(() => random() ** 1.5);
  // A few wrong answers are common, and most are rare.
  const wrong = (idx) => {
    const rank = Math.min(5000, Math.floor((1 - random()) ** -1.3));
    const value = 700_001 + 11 * idx + 17 * rank;
    return [`${value}`, `\\dfrac{${value}}{3}`, `${value}\\sqrt{5}`, `${value}y-1`][rank % 4];
  };

  for (const [run, sharpness] of [
    ["base", 1],
    ["rl", 2]
  ]) {
    const folder = join(out, run, "math500");
    await mkdir(folder, {recursive: true});
    for (let done = 0; done < n; done += SAMPLES_A_FILE) {
      const file = await open(
        join(folder, `test_qwen-boxed_-1_seed${1 + done / SAMPLES_A_FILE}_t0.6_s0_e-1.jsonl`),
        "w"
      );
      for (const row of rows) {
        const odds = (rates[row.idx] / (1 - rates[row.idx])) ** sharpness * (sharpness === 1 ? 1 : 6);
        const score = Array.from({length: Math.min(SAMPLES_A_FILE, n - done)}, () => random() < odds / (1 + odds));
        const pred = score.map((right) => (right ? row.gt : wrong(row.idx)));
        const code = pred.map(
          (answer) => `${working(meanLength * (0.3 + 1.35 * random()))}The final answer is $\\boxed{${answer}}$.`
        );
        const rest = {report: score.map(() => null), finish_reason: score.map(() => "stop")};
        await file.write(`${JSON.stringify({...row, code, pred, ...rest, score})}\n`);
      }
      await file.close();
    }
  }
}
