// How often the 95% bands hold the truth: npx tsx test/bench/band-coverage.ts [studies = 1000]
import {percent} from "../../src/lib/text/words.js";
import {coverage} from "../lib/stats/simulation.js";

const studies = Number(process.argv[2] ?? 1000);
for (const [name, hardness] of Object.entries({easy: 1, hard: 4})) {
  for (const problems of [30, 300]) {
    const {difference, parent, run} = coverage(problems, hardness, studies);
    console.log(
      `${name}, ${problems} problems: difference ${percent(difference)}, parent ${percent(parent)}, run ${percent(run)}`
    );
  }
}
