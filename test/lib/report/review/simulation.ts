// Made-up studies whose every trace has a known validity, read through the product's own order, labels and estimate.
import {indexLabels} from "../../../../src/lib/labels/log.js";
import {seededRandom} from "../../../../src/lib/random.js";
import {readingsOf} from "../../../../src/lib/report/review/estimate.js";
import {problemOrder} from "../../../../src/lib/report/review/reading-order.js";
import {turnsOf} from "../../../../src/lib/report/review/readings.js";
import {estimateCot} from "../../../../src/lib/stats/cot.js";
import {meanCurve, sum} from "../../../../src/lib/stats/count.js";
import {reportedKs} from "../../../../src/lib/stats/grid.js";
import {meanPass, passAtRate} from "../../../../src/lib/stats/pass.js";

const RUNS = ["base", "rl"];

/** `budget` is how many labels people give in the estimate's queue. The others are shares. */
export const SCENARIOS = {
  plain: {},
  "every problem read": {budget: Infinity},
  skips: {skips: 0.04},
  "ambiguous labels": {ambiguous: 0.15},
  "labels from other queues": {chosen: true},
  clusters: {family: 4},
  "a good judge": {judge: {errors: 0.03, reads: 1}, budget: 50},
  "a poor judge": {judge: {errors: 0.4, reads: 1}},
  "a poor judge that stopped half way": {judge: {errors: 0.4, reads: 0.5}, budget: 50},
  "all at once": {skips: 0.04, ambiguous: 0.15, chosen: true, family: 4, judge: {errors: 0.4, reads: 1}}
};

/** Each run's chance of a correct sample, and of that being sound. Rare successes are mostly luck, more so the parent's. */
function drawRates(random) {
  const p = random() ** 2;
  const sharpened = p < 0.1 && random() < 0.3 ? 0 : p ** 2 / (p ** 2 + 0.15 * (1 - p) ** 2);
  const luck = p < 0.15 && random() < 0.5 ? 0 : 1;
  return [
    {p, sound: luck * (0.45 + 0.5 * p)},
    {p: sharpened, sound: luck * (0.7 + 0.28 * p)}
  ];
}

/** Half of the sound traces of a problem are one text, as when a model repeats itself. */
function drawStudy({problems, n, family = 1, ambiguous = 0}, name, random) {
  const ids = Array.from({length: problems}, (_, i) => `${name}-${i}`);
  const families = Array.from({length: problems / family}, () => drawRates(random));
  const details = ids.map((id, row) => {
    const samples = RUNS.flatMap((run, side) => {
      const {p, sound} = families[Math.floor(row / family)][side];
      return Array.from({length: n}, (_, i) => {
        const correct = random() < p;
        const truth = random() >= sound ? "invalid" : random() < ambiguous ? "ambiguous" : "valid";
        const trace = correct && truth === "valid" && random() < 0.5 ? "usual" : `${run} ${i}`;
        return {run, correct, truth, trace, kept: true};
      });
    });
    return {problem: {id}, samples};
  });
  const tally = (run, test) =>
    details.map(({samples}) => samples.filter((s) => s.run === run && s.correct && test(s)).length);
  const runs = RUNS.map((run) => ({run, n: ids.map(() => n), c: tally(run, () => true)}));
  const cluster = family > 1 ? {column: "family", groups: ids.map((_, row) => Math.floor(row / family))} : undefined;
  const exact = RUNS.map((run) =>
    meanPass(
      tally(run, ({truth}) => truth === "valid").map((c) => ({n, c})),
      reportedKs(n)
    )
  );
  return {summary: {name: "b", problems: ids, runs, cluster}, details, exact};
}

function review({summary, details}, {budget, skips = 0, chosen, judge}, random) {
  const given = {person: new Map(), model: new Map()};
  const give = (kind, problem, {trace}, reasoning) => {
    const key = `${problem} ${trace}`;
    if (!given[kind].has(key))
      given[kind].set(key, {benchmark: "b", problem, trace, reasoning, reviewer: {name: kind, kind}});
    return given[kind].get(key).reasoning;
  };
  const chains = problemOrder(summary.problems).flatMap((row) =>
    summary.runs.map((run) => ({
      problem: summary.problems[row],
      turns: turnsOf(summary, run, row, details[row], new Map())
    }))
  );
  // The worst choice there is: only traces that are invalid, of the problems that are solved least.
  for (const {problem, turns} of chosen ? chains : [])
    for (const {sample} of turns.length <= 3 ? turns : [])
      if (sample.truth === "invalid") give("person", problem, sample, "invalid");
  // Like most, this judge errs mainly on the kind side.
  const opinion = ({truth}) =>
    truth === "valid"
      ? random() < judge.errors / 4
        ? "invalid"
        : truth
      : random() < judge.errors * 1.5
        ? "valid"
        : truth;
  for (const {problem, turns} of chains.slice(0, chains.length * (judge?.reads ?? 0)))
    turns.some(({sample}) => give("model", problem, sample, opinion(sample)) === "valid");
  const end = given.person.size + budget;
  for (const {problem, turns} of chains)
    turns.some(
      ({sample}) =>
        given.person.size >= end || random() < skips || give("person", problem, sample, sample.truth) === "valid"
    );
  return indexLabels([...given.person.values(), ...given.model.values()]);
}

export function estimateOnce(options, name, random) {
  const study = drawStudy(options, name, random);
  const problems = new Map(study.details.map((detail) => [detail.problem.id, detail]));
  const estimate = (changes = {}) => {
    const labels = review(study, {...options, ...changes}, random);
    const {runs, k, clusters} = readingsOf(study.summary, study.summary.runs, {labels, problems});
    return {parent: estimateCot([runs[0]], k, clusters), difference: estimateCot(runs, k, clusters)};
  };
  return {exact: study.exact, estimate};
}

/**
 * For the parent and for the difference: the mean error against each study's own CoT-pass@k, with its standard error, at
 * the k where it stands out most; how often the band holds the population's curve at every k; and its width at k = n.
 */
export function simulate(scenario, {studies, problems = 120, n = 16, budget = 100}) {
  const options = {problems, n, budget, ...scenario};
  const [random, ks] = [seededRandom(20), reportedKs(n)];
  const population = Array.from({length: 40_000}, () => drawRates(random));
  const valid = 1 - (options.ambiguous ?? 0);
  const curves = [0, 1].map((side) =>
    meanCurve(population.map((rates) => ks.map((k) => passAtRate(rates[side].p * rates[side].sound * valid, k))))
  );
  const sides = ([parent, run]) => ({parent, difference: run.map((value, i) => value - parent[i])});
  const trials = Array.from({length: studies}, (_, i) => {
    const {exact, estimate} = estimateOnce(options, i, random);
    return {exact: sides(exact), ...estimate()};
  });
  const mean = (values) => sum(values) / values.length;
  return ["parent", "difference"].map((what) => {
    const made = trials.filter((trial) => trial[what]);
    const errors = ks.map((_, at) => {
      const each = made.map((trial) => trial[what].estimate[at] - trial.exact[what][at]);
      const bias = mean(each);
      return {bias, error: Math.sqrt(mean(each.map((value) => (value - bias) ** 2)) / each.length)};
    });
    const bands = made.map((trial) => trial[what].band);
    const truth = sides(curves)[what];
    return {
      what,
      made: made.length / studies,
      ...errors.reduce((a, b) => (Math.abs(b.bias / b.error) > Math.abs(a.bias / a.error) ? b : a)),
      held: mean(
        bands.map(({lower, upper}) => Number(truth.every((value, at) => lower[at] <= value && value <= upper[at])))
      ),
      width: mean(bands.map(({lower, upper}) => upper.at(-1) - lower.at(-1))),
      read: mean(made.map((trial) => trial[what].problemsRead))
    };
  });
}
