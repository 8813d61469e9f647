// tsx test/bench/route-pairs.ts STUDY BENCHMARK... prints pairs of correct traces to judge blind: from each benchmark, 25 on
// one route and 25 on two, shuffled. With --key it prints how they were grouped.
import {groups} from "d3-array";
import {parseArgs} from "node:util";
import {openStudy} from "../../loaders/index.js";
import {seededRandom, shuffled} from "../../src/lib/random.js";

const EACH = 25;
const {values, positionals} = parseArgs({allowPositionals: true, options: {key: {type: "boolean"}}});
const [study, random] = [await openStudy(positionals[0]), seededRandom(3)];

const pairs = [];
for (const benchmark of positionals.slice(1)) {
  const traces = await study.sql(
    `SELECT DISTINCT problem, route, question, response FROM routes JOIN samples USING (benchmark, run, problem, sample_index)
     JOIN traces USING (trace) JOIN problems USING (benchmark, problem) WHERE benchmark = ? AND correct ORDER BY ALL`,
    [benchmark]
  );
  for (const together of [true, false]) {
    // Every problem gives one pair before any gives a second.
    const candidates = shuffled(
      groups(traces, ({problem}) => problem),
      random
    ).flatMap(([, own]) => {
      const all = own.flatMap((a, i) => own.slice(0, i).map((b) => ({benchmark, together, a, b})));
      const fitting = all.filter(({a, b}) => (a.route === b.route) === together);
      return shuffled(fitting, random).map((pair, turn) => ({...pair, turn}));
    });
    pairs.push(...candidates.sort((a, b) => a.turn - b.turn).slice(0, EACH));
  }
}

const line = (text) => text.replace(/\s+/g, " ");
shuffled(pairs, random).forEach(({benchmark, together, a, b}, i) => {
  if (values.key) console.log(i + 1, benchmark, a.problem, together ? "together" : "apart");
  else console.log(`#${i + 1} ${line(a.question)}\nA: ${line(a.response)}\nB: ${line(b.response)}\n`);
});
