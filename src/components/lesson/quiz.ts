import {html} from "htl";
import {voteOf} from "./model/ballot.js";
import {guessAtK} from "../../lib/stats/guessing.js";
import {passAtK, passAtRate} from "../../lib/stats/pass.js";
import {percent} from "../ui/format.js";
import {getParam, setParams} from "../ui/url.js";

interface Question {
  ask: string;
  /** Each option, and what to say to someone who picks it. */
  options: [option: string, reply: string][];
  right: number;
  /** The step that explains it. */
  step: string;
}

const whole = (share: number): string => percent(share, 0);

const QUESTIONS: Question[] = [
  {
    ask: "Ten attempts at a problem: three give the right answer, and seven agree on a wrong one. What is pass@10?",
    options: [
      [
        whole(voteOf({n: 10, c: 3, wrong: [7]})),
        "That is maj@10: the wrong answer wins the vote. pass@k holds no vote."
      ],
      [whole(passAtK(10, 3, 1)), "That is pass@1, the chance that a single attempt is right."],
      [whole(passAtK(10, 3, 10)), "One right attempt among the ten is enough, however many are wrong."]
    ],
    right: 2,
    step: "vote"
  },
  {
    ask: "Which attempts does pass@5 look at?",
    options: [
      [
        "The model’s five best",
        "That is a top-5 ranking, and nothing here is ranked. The model is never asked which attempt it prefers."
      ],
      ["Any five, at random", "They are five independent tries, which may even all be the same."],
      ["The five commonest answers", "How common an answer is matters to a vote, but pass@k does not choose by it."]
    ],
    right: 1,
    step: "vote"
  },
  {
    ask: "A model’s pass@256 is 90%. With 256 attempts at a new problem, can you expect to hand in the right answer 90% of the time?",
    options: [
      [
        "Only if I can check answers",
        "With tests or a proof checker you can pick it out. Without, you are left with something like a vote."
      ],
      [
        "Yes",
        "A right answer would usually be somewhere in the heap, but you would still have to tell which one it is."
      ]
    ],
    right: 0,
    step: "outvoted"
  },
  {
    ask: "A model gets a problem wrong in all of 100 attempts. What do you know?",
    options: [
      [
        "It cannot solve it",
        `A model that is right one time in 200 would miss all 100 in ${whole(1 - passAtRate(1 / 200, 100))} of such tests.`
      ],
      [
        "It rarely solves it, if ever",
        `A rate of 3% would show at least once in ${whole(passAtRate(0.03, 100))} of such tests, so its rate is probably lower. It need not be zero.`
      ]
    ],
    right: 1,
    step: "estimate"
  },
  {
    ask: "On four-choice questions, a model’s pass@16 is 99%. Is it good?",
    options: [
      [
        "That number cannot say",
        `Blind guessing scores ${percent(guessAtK(4, 16))} too. A large k means something only where luck cannot find the answer.`
      ],
      ["Yes, nearly perfect", `Blind guessing scores ${percent(guessAtK(4, 16))} there.`]
    ],
    right: 0,
    step: "typist"
  },
  {
    ask: "On 30 problems, a base model overtakes its RL model at k = 128. What follows?",
    options: [
      [
        "It may have lost some rare solutions",
        "That is what a crossover suggests. With 30 problems one or two can make it, so look for an error band before you believe it."
      ],
      ["RL made the model worse", "At every smaller k it is at least as good, and most people ask a model only once."],
      ["RL taught it nothing new", "The curves are averages. RL could have gained some problems and lost a few more."]
    ],
    right: 0,
    step: "thirty"
  }
];

export function quiz(): HTMLElement {
  return html`<div class="quiz">${QUESTIONS.map(question)}</div>`;
}

function question({ask, options, right, step}: Question, index: number): HTMLElement {
  const param = `q${index + 1}`;
  const asked = options.findIndex((_, i) => `${i + 1}` === getParam(param));
  // Every reply lies in one place, so that the longest has its room before any is shown.
  const replies = options.map(
    ([, reply], i) =>
      html`<p>
        <b class=${i === right ? "right" : "wrong"}>${i === right ? "Yes." : "No."}</b> ${reply}
        <a href="#${step}">See the step</a>
      </p>`
  );
  const show = (picked: number): void => replies.forEach((reply, i) => reply.classList.toggle("shown", i === picked));
  const pick = (i: number) => (): void => {
    setParams({[param]: i + 1});
    show(i);
  };
  show(asked);
  return html`<fieldset>
    <legend>${ask}</legend>
    <div class="checks">
      ${options.map(([option], i) => html`<label><input type="radio" name=${param} checked=${i === asked} oninput=${pick(i)} />${option}</label>`)}
    </div>
    <div class="replies" aria-live="polite">${replies}</div>
  </fieldset>`;
}
