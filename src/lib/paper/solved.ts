// Tables 4 and 5 of the paper: which problems each model solved at least once, counted from 0.

export interface PaperSolvedSets {
  benchmark: string;
  model: string;
  run: string;
  problems: number;
  both: number[];
  parentOnly: number[];
  runOnly: number[];
}

export const PAPER_SOLVED: PaperSolvedSets[] = [
  {
    benchmark: "AIME24",
    model: "Qwen2.5-7B",
    run: "SimpleRL-Zoo (GRPO)",
    problems: 30,
    both: [0, 1, 6, 7, 8, 9, 12, 14, 15, 16, 18, 22, 23, 24, 25, 26, 27, 28, 29],
    parentOnly: [4, 11, 17, 19],
    runOnly: []
  },
  {
    benchmark: "LiveCodeBench, problems 400 to 450",
    model: "Qwen2.5-7B-Instruct-1M",
    run: "CodeR1-Zero-Qwen2.5-7B",
    problems: 51,
    both: [400, 402, 403, 407, 412, 413, 417, 418, 419, 422, 423, 427, 433, 438, 439, 440, 444, 445, 449],
    parentOnly: [409, 432, 436, 448],
    runOnly: [430]
  }
];
