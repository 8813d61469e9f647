import {SingleBar} from "cli-progress";
import {whole} from "../src/lib/text/words.js";
import {printable} from "./notify.js";

export type Output = Pick<NodeJS.WriteStream, "write"> & {isTTY?: boolean};

const LINE_INTERVAL = 15_000;

/** A bar on a terminal, and a plain line from time to time anywhere else. */
export class Progress {
  private done = 0;
  private tokens = 0;
  private readonly began: number;
  private lastLine: number;
  private readonly bar: SingleBar | null = null;

  /**
   * @param total A function gives the most that there can be, where that falls as the work goes on.
   * @param note Said after the figures, such as the running pass@1.
   */
  constructor(
    private readonly unit: string,
    private readonly total: number | (() => number),
    private readonly output: Output,
    private readonly note: () => string = () => "",
    private readonly now: () => number = () => performance.now()
  ) {
    this.began = this.lastLine = now();
    if (!output.isTTY) return;
    const draw = (share: number): string => "█".repeat(share * 16).padEnd(16, "░");
    this.bar = new SingleBar({
      stream: output as NodeJS.WriteStream,
      fps: 4,
      // Its own handlers would swallow Ctrl-C, and without them the terminal's wrapping must be left alone.
      gracefulExit: false,
      linewrap: true,
      format: () => `${draw(Math.min(1, this.done / this.most()))} ${this.status()}`
    });
    this.bar.start(this.most(), 0);
  }

  add(tokens = 0): void {
    this.done++;
    this.tokens += tokens;
    if (this.bar) this.bar.update(this.done);
    else if (this.now() - this.lastLine >= LINE_INTERVAL) this.writeLine();
  }

  end(): void {
    if (this.bar) this.bar.stop();
    else this.writeLine();
  }

  private writeLine(): void {
    this.lastLine = this.now();
    this.output.write(`${this.status()}\n`);
  }

  private most(): number {
    return typeof this.total === "number" ? this.total : this.total();
  }

  private status(): string {
    const [done, total] = [this.done, this.most()];
    const bound = typeof this.total === "number" ? "" : "at most ";
    const seconds = (this.now() - this.began) / 1000;
    return [
      `${whole(done)}/${whole(total)} ${this.unit}`,
      this.tokens && `${whole(this.tokens / seconds)} tokens/s`,
      done && done < total && `${bound}${duration((seconds * (total - done)) / done)} left`,
      this.note()
    ]
      .filter(Boolean)
      .join(", ");
  }
}

/** On a terminal, it takes the place of a bar, which is then drawn again below. */
export function say(output: Output, message: string): void {
  output.write(`${output.isTTY ? "\r\x1b[K" : ""}${printable(message)}\n`);
}

function duration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
