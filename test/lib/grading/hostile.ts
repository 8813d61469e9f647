// Inputs meant to make the grader throw or crawl, shared by its tests and its benchmark.
import {seededRandom} from "../../../src/lib/random.js";

const PIECES =
  String.raw`0 1 2 7 12 100 3.5 .5 1e9 1e-400 99999999999999999999 10^{9} x y n k e i A C f + - * / ^ _ ! !! % ° : , ; .
  ( ) [ ] { } { } | = < > & ' $ $$ \\ \( \) \[ \] \{ \} \, \frac \frac{1}{3} \sqrt \sqrt[ \binom \over \choose \pi \infty \pm \mp
  \cup \cap \setminus \in \le \ge \ne \approx \sin \tan \arcsin \ln \log_ \exp \max \gcd \lfloor \rfloor \lceil \rceil \overline
  \dot \ldots \text{ \text{or} \text{and} \text{cm} \text{million} \mathbb{R} \begin{pmatrix} \end{pmatrix} \begin{cases}
  \end{cases} \begin{array} hours pm two constructor __proto__ toString √ ² ½ π 𝟙 答 _{16} ^{-1} \left( \right)`.split(
    /\s+/
  );
const PROSE = [
  ...String.raw`\boxed{ \boxed{ \boxed \fbox{ } } <think> </think> <answer> </answer> #### Answer: ** ? Wait, not or and`.split(
    " "
  ),
  ...[
    "The answer is ",
    "\n",
    "\n\n",
    " ",
    ". ",
    "\nQuestion: ",
    "\nUser: ",
    "That is wrong.",
    " should be ",
    "\ud800",
    "\0"
  ]
];

const ATOMS = String.raw`0 1 2 -3 0.5 97 10^{12} 10^{-30} 3000 2^{2^{40}} x y n \pi e i \infty`.split(" ");
const FORMS =
  String.raw`#+# #-# (#)(#) \frac{#}{#} (#)^{#} \sqrt{#} \sqrt[#]{#} (#)! \binom{#}{#} \sin(#) \tan(#) \arccos(#) \arctan(#)
  \ln(#) \log_{#}(#) \exp(#) \tanh(#) |#| \lfloor{#}\rfloor \max(#,#) \gcd(#,#)`.split(/\s+/);

export function generators(seed) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const soup = (items, most) =>
    Array.from({length: 1 + random() * most}, () => pick(items) + (random() < 0.3 ? " " : "")).join("");
  const expression = (depth = 3) =>
    depth && random() < 0.85 ? pick(FORMS).replace(/#/g, () => expression(depth - 1)) : pick(ATOMS);
  return {
    answer: () => soup(PIECES, 10),
    response: () => soup([...PIECES, ...PROSE, ...PROSE, ...PROSE], 40),
    expression
  };
}

const filled = (unit, length) => unit.repeat(Math.ceil(length / unit.length));
const UNITS = [
  ...String.raw`{ } ( [ \ $ * . , 9 9, 0. x a! < = - _ ^2 | 1+ 1=2 \boxed{ \boxed{1} \boxed{} \boxed \frac \sqrt \text{ \( \[ ± #### <answer> <think> </think> \sin \pi^ 2^{ 3000! 1/3000!+ \max(x, x\lfloor{x}\rfloor+ \arctan(x)+ (1,2), [1,2]\cup x=`.split(
    " "
  ),
  ...[
    " ",
    "\n",
    "1 ",
    "a ",
    "answer is ",
    "The answer is 1. ",
    "Answer: $",
    "\\boxed{1} or \\boxed{\\sin 2} or ",
    "\nQ: ",
    "\nAnswer: 1?",
    "1+1=3\n",
    "1 or ",
    '{"answer": "1"}',
    '{"a": ',
    '{"answer": "\\',
    "'",
    "[THINK]",
    "assistantfinal",
    "<|end|>",
    "</think><answer>1</answer><think>",
    "\nSubproblem 1:",
    "答案是1或",
    "①",
    "f(",
    "f(1+x)+",
    "k, k\\in Z,",
    " for all x",
    "x=1\\quad ",
    "x<1:"
  ]
];

/** Long repetitions, bare and in each place that an answer can stand. */
export function* monsters(length) {
  yield `\\boxed{${"{".repeat(10_000)}7${"}".repeat(10_000)}}`;
  for (const unit of UNITS) {
    yield filled(unit, length);
    for (const size of [550, 5000, length]) {
      const run = filled(unit, size);
      yield* [
        `\\boxed{${run}1}`,
        `The answer is ${run}1`,
        `<answer>${run}1</answer>`,
        `\\boxed{1}${run}\\boxed{2}${run}`
      ];
    }
  }
}
