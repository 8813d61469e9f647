import type {View} from "./cells.js";

export interface Example {
  sql: string;
  view: View;
}

/** Each starts with a comment, which is its name. All run on any study, though some may find no rows. */
const EXAMPLES: Example[] = [
  example(
    "pass@k",
    `-- pass@k on whatever some run finds hard
SELECT run, problem, n, c
FROM counts
WHERE benchmark = ?
QUALIFY min(c / n) OVER (PARTITION BY problem) < 0.5`
  ),
  example(
    "table",
    `-- Problems that a run lost: its parent solves them, and it never does
SELECT benchmark, problem, trained.run AS lost_by, start.c AS parent_c, start.n AS parent_n, question
FROM counts AS trained
JOIN runs USING (run)
JOIN counts AS start USING (benchmark, problem)
JOIN problems USING (benchmark, problem)
WHERE start.run = runs.parent AND start.c > 0 AND trained.c = 0
ORDER BY parent_c DESC, benchmark, position`
  ),
  example(
    "lines",
    `-- Passing against voting
SELECT run, k, pass_at_k, maj_at_k
FROM curves
WHERE benchmark = ?`
  ),
  example(
    "dots",
    `-- Each problem's accuracy, before and after training
SELECT benchmark, problem, trained.run,
  start.c / start.n AS parent_accuracy, trained.c / trained.n AS run_accuracy
FROM counts AS trained
JOIN runs USING (run)
JOIN counts AS start USING (benchmark, problem)
WHERE start.run = runs.parent AND benchmark = ?`
  ),
  example(
    "bars",
    `-- Are correct responses shorter than wrong ones?
SELECT run, if(correct, 'correct', 'wrong') AS verdict, median(characters) AS median_characters
FROM samples
WHERE benchmark = ?
GROUP BY ALL
ORDER BY ALL`
  ),
  example(
    "table",
    `-- The most popular wrong answers
SELECT benchmark, problem, run, min(sample_index) AS sample_index,
  mode(answer) AS answer, gold, count(*) AS votes
FROM samples
JOIN problems USING (benchmark, problem)
WHERE NOT correct AND answer_group IS NOT NULL
GROUP BY benchmark, problem, run, answer_group, gold
ORDER BY votes DESC, benchmark, problem, run
LIMIT 20`
  ),
  example(
    "table",
    `-- Samples on which the dump and this grader disagree
SELECT benchmark, problem, run, sample_index, gold, dump_answer, passk_answer, dump_correct, passk_correct, reason
FROM samples
JOIN problems USING (benchmark, problem)
WHERE dump_correct <> passk_correct`
  ),
  example(
    "table",
    `-- What each reviewer made of the correct traces
SELECT run, reviewer, reviewer_kind, reasoning, count(*) AS samples
FROM labels
JOIN samples USING (benchmark, problem, trace)
WHERE samples.correct AND NOT settlement
GROUP BY ALL
ORDER BY ALL`
  ),
  example(
    "bars",
    `-- How often does each run say “wait”?
SELECT run, avg(regexp_matches(response, '\\bwait\\b', 'i')::INT) AS share
FROM samples
JOIN traces USING (trace)
WHERE benchmark = ?
GROUP BY ALL
ORDER BY ALL`
  ),
  example(
    "lines",
    `-- The paper's six algorithms on their training set
SELECT run, k, pass_at_k
FROM paper_curves
WHERE figure = '14-algorithms' AND benchmark = 'Omni-MATH-Train'`
  )
];

/** The examples, with a benchmark's name written in where the reader can change it. */
export function examplesFor(benchmark: string, stopsEarly = false): Example[] {
  const name = `'${benchmark.replaceAll("'", "''")}'`;
  return (stopsEarly ? EXAMPLES.map(forStopped) : EXAMPLES).map((cell) => ({
    ...cell,
    sql: cell.sql.replace("benchmark = ?", () => `benchmark = ${name}`)
  }));
}

/** Where sampling stopped early, k goes beyond n, and a mean or a vote over all samples would be biased. */
function forStopped({sql, view}: Example): Example {
  const fair = sql.includes("GROUP BY") ? sql.replace("\nFROM samples", "\nFROM first_samples") : sql;
  return {sql: fair.replace("problem, n, c\n", "problem, n, c, max_k\n"), view};
}

/** The comment that a query starts with. */
export function cellTitle(sql: string): string | null {
  return /^\s*--[ \t]*(.+)/.exec(sql)?.[1] ?? null;
}

function example(view: View, sql: string): Example {
  return {sql, view};
}
