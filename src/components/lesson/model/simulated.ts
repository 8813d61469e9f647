// Made-up material, for the steps that a study cannot feed. Every figure that shows it says so.
import {seededRandom, shuffled} from "../../../lib/random.js";
import type {Count} from "../../../lib/stats/count.js";
import type {Attempt, Example} from "./ballot.js";

/** A problem whose attempts give these answers so many times. The first answer is right, and "" is none. */
function example(id: string, question: string, answers: [answer: string, times: number][]): Example {
  const gold = answers[0][0];
  const attempts = answers.flatMap(([text, times]) => {
    const answer = text || null;
    return Array<Attempt>(times).fill({sample: null, correct: answer === gold, answer, group: answer});
  });
  return {problem: {id, question, gold, columns: {}}, attempts: shuffled(attempts, seededRandom(1))};
}

// prettier-ignore
export const SIMULATED_EXAMPLES = {
  outvoted: example("1", "A straight fence is 30 metres long, with a post at each end and one every 3 metres. How many posts are there?",
    [["11", 12], ["10", 31], ["9", 9], ["90", 5], ["12", 3], ["33", 1], ["", 3]]),
  winning: example("2", "Six people each shake hands once with each of the others. How many handshakes are there?",
    [["15", 27], ["30", 18], ["36", 9], ["21", 5], ["12", 3], ["", 2]]),
  unsolved: example("3", "You drive to town at 30 km/h and back at 60 km/h. What is your average speed, in km/h?",
    [["40", 0], ["45", 46], ["90", 8], ["30", 5], ["50", 3], ["", 2]])
};

/** Two models on many problems. Training helps most problems, and harms some of those that were seldom solved. */
export function simulatedPair(): {parent: Count[]; run: Count[]} {
  const [random, n, problems] = [seededRandom(7), 256, 500];
  const count = (logOdds: number): Count => {
    let c = 0;
    for (let i = 0; i < n; i++) if (random() * (1 + Math.exp(-logOdds)) < 1) c++;
    return {n, c};
  };
  const before = Array.from({length: problems}, () => 9 * random() - 7);
  return {parent: before.map(count), run: before.map((logOdds) => count(1.6 * logOdds + 2.2 + 6 * (random() - 0.5)))};
}
