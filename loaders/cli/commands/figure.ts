import {Argument, InvalidArgumentError, type Command} from "commander";
import type {FigureKind} from "../../figure/kinds.js";
import {printable} from "../../notify.js";
import {wholeNumber} from "../arguments.js";
import {selectionOf, withSelection, type SelectionFlags} from "../selection.js";

interface Flags extends SelectionFlags {
  out: string;
  width?: number;
  k?: number;
  latex?: boolean;
}

export function register(program: Command): void {
  withSelection(program.command("figure"))
    .summary("draw a figure for a paper, as SVG or PDF")
    .description(
      "Draw a figure for a paper, and print a caption for it. --run also takes a training's name, and --benchmark takes average. It never samples."
    )
    .argument("<study>", "the study's folder")
    .addArgument(new Argument("<what>", "which figure").choices(["curves", "difference", "grid", "training"]))
    .requiredOption("--out <file>", "the file to write, ending in .svg or .pdf")
    .option("--width <inches>", "default: 3.3 for one panel, and 6.75 for several", inches)
    .option(
      "--k <n>",
      "for training, the k beside pass@1 (default: the largest that every checkpoint has)",
      wholeNumber()
    )
    .option("--latex", "print the caption in a LaTeX figure that includes the PDF")
    .addHelpText(
      "after",
      `
Example:
  passk figure study grid --out grid.pdf --latex > grid.tex
  passk figure study curves --benchmark math500 --run grpo --run ppo --out curves.svg`
    )
    .action(async (dir: string, kind: FigureKind, flags: Flags) => {
      const {writeFigure} = await import("../../figure/index.js");
      console.log(printable(await writeFigure(dir, kind, {...flags, ...selectionOf(flags)})));
    });
}

function inches(value: string): number {
  if (!(Number(value) >= 2 && Number(value) <= 20)) throw new InvalidArgumentError("Give inches, from 2 to 20.");
  return Number(value);
}
