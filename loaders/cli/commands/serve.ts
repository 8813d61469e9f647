import type {Command} from "commander";
import {BUNDLED_STUDY} from "../../package.js";
import {wholeNumber} from "../arguments.js";

export function register(program: Command): void {
  program
    .command("serve")
    .summary("open a study's report in the browser")
    .description(
      "Serve a study's report on this machine only, and save labels and notebooks in the study. It never samples."
    )
    .argument("[study]", "the study's folder (default: the bundled study)")
    .option("--port <n>", "0 for any free port (default: the first free one from 3000)", wholeNumber(65535))
    .addHelpText("after", "\nExample:\n  passk serve study --port 8080")
    .action(async (dir: string | undefined, {port}: {port?: number}) => {
      const {serve} = await import("../../server/serve.js");
      const {url} = await serve(dir ?? BUNDLED_STUDY, port);
      console.log(`The report is at ${url}`);
    });
}
