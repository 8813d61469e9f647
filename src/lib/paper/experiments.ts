/** What each of the paper's figures varies, by `Panel.figure`, in the paper's order. */
export const EXPERIMENTS = new Map([
  ["2", "Mathematics, from four base models"],
  ["3", "Code, from a distilled model"],
  ["4", "Code and visual reasoning"],
  ["7", "RL against distillation"],
  ["9", "Two more maths benchmarks"],
  ["10", "Oat-Zero and DAPO"],
  ["11", "LiveCodeBench"],
  ["12", "Without the guessable problems"],
  ["14-algorithms", "Six RL algorithms"],
  ["14-steps", "Training for longer"],
  ["15", "More rollouts, and a KL penalty"],
  ["16", "Three temperatures"],
  ["17", "RL at the base model’s entropy"]
]);

export function experimentName(figure: string): string {
  return `Figure ${parseInt(figure)}: ${EXPERIMENTS.get(figure)}`;
}
