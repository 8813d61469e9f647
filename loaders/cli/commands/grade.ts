import {type Command, InvalidArgumentError} from "commander";
import type {GradingSettings} from "../../../src/lib/model/study.js";

function tolerance(text: string): number {
  const value = Number(text);
  if (text.trim() && value >= 0 && value < 1) return value;
  throw new InvalidArgumentError("Give a number from 0 to below 1: 0.01 allows an error of 1%.");
}

const EXAMPLE = String.raw`
Each line has "gold" and "response", and may have "choices", "precision", "finish_reason" and "id".

Example:
  $ printf '%s\n' '{"gold": "1/2", "response": "The answer is 0.5."}' | passk grade -
  {"correct":true,"answer":"0.5","outcome":"correct","reason":"equals the gold"}`;

export function register(program: Command): void {
  program
    .command("grade")
    .description("grade maths responses against their golds, and print one line of JSON for each")
    .argument("<file>", "JSON Lines, or - for standard input")
    .option("--tolerance <share>", "accept numbers within this relative distance of the gold", tolerance)
    .option("--last-number", "grade the last number of a response that states no final answer")
    .addHelpText("after", EXAMPLE)
    .action(async (file: string, settings: GradingSettings) => {
      const {gradeFile} = await import("../../grading/grade-file.js");
      await gradeFile(file, settings);
    });
}
