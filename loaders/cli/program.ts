import {Command} from "commander";
import {VERSION} from "../package.js";
import {reportFailure} from "./failure.js";

/** Runs the one of these subcommands that the arguments name. */
export async function run(subcommands: ((program: Command) => void)[]): Promise<void> {
  const program = new Command("passk")
    .description("Did training teach a model to solve new problems, or only to find known solutions sooner?")
    .version(VERSION)
    .addHelpText(
      "after",
      `
Example:
  passk add study outputs/base --run base --role base
  passk add study outputs/grpo --run grpo --role rl
  passk serve study`
    );
  for (const register of subcommands) register(program);

  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) =>
    error.code === "EPIPE" ? process.exit() : reportFailure(error)
  );

  await program.parseAsync().catch(reportFailure);
}
