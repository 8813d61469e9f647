// How often the 95% bands hold the truth: npx tsx test/bench/band-coverage.ts [studies = 1000]
import {percent} from "../../src/lib/text/words.js";
import {seedCoverage} from "../lib/stats/seed-simulation.js";
import {averageCoverage, clusterCoverage, coverage, intervalCoverage} from "../lib/stats/simulation.js";

const studies = Number(process.argv[2] ?? 1000);
for (const [name, hardness] of Object.entries({easy: 1, hard: 4})) {
  for (const problems of [30, 300]) {
    const {difference, parent, run} = coverage(problems, hardness, studies);
    console.log(
      `${name}, ${problems} problems: difference ${percent(difference)}, parent ${percent(parent)}, run ${percent(run)}`
    );
  }
}
for (const groups of [5, 12, 30, 150]) {
  for (const sizes of [[4], [2, 4, 12], [1, 1, 1, 1, 30]]) {
    const {clustered, plain} = clusterCoverage(groups, sizes, studies);
    console.log(`${groups} families of ${sizes.join(", ")}: clustered ${percent(clustered)}, plain ${percent(plain)}`);
  }
}
for (const sizes of [
  [30, 30],
  [30, 40, 200, 500],
  [300, 300, 300, 300]
])
  console.log(`average of ${sizes.join(", ")} problems: ${percent(averageCoverage(sizes, studies))}`);
for (const problems of [30, 300]) {
  for (const k of [1, 32]) {
    const shares = Object.entries(intervalCoverage(problems, k, studies));
    console.log(
      `t interval, ${problems} problems, k = ${k}: ${shares.map(([name, share]) => `${name} ${percent(share)}`).join(", ")}`
    );
  }
}
for (const problems of [30, 300])
  console.log(`mean of 3 training seeds, ${problems} problems: ${percent(seedCoverage(problems, 3, studies))}`);
