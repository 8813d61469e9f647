import type {Command} from "commander";
import type {Manifest} from "../../../src/lib/report/schema.js";
import {counted} from "../../../src/lib/text/words.js";
import {oneOf} from "../arguments.js";

interface Flags {
  out: string;
  sample: boolean;
  traces: Manifest["traces"];
  routes?: boolean;
}

export function register(program: Command): void {
  program
    .command("build")
    .summary("write a study's report as static files")
    .description("Sample what is missing, and write the report as static files. It deletes only files that it wrote.")
    .argument("<study>", "the study's folder")
    .requiredOption("--out <dir>", "the site's folder")
    .option("--no-sample", "use the samples that are there; so does PASSK_NO_SAMPLE=1")
    .option(
      "--traces <which>",
      "publish all, those of the audit queue and of notebooks' pins, or none",
      oneOf(["all", "audit", "none"]),
      "all"
    )
    .option("--routes", "also find the route of every trace; so does routes: true in study.yaml")
    .addHelpText("after", "\nExample:\n  passk build study --out site --traces audit")
    .action(async (dir: string, {out, sample, traces, routes}: Flags) => {
      const [{buildSite}, {retryOnChange}] = await Promise.all([
        import("../../site/build.js"),
        import("../../study/reading.js")
      ]);
      const {files, bytes} = await retryOnChange(dir, () =>
        buildSite(dir, out, {
          sample: sample && !process.env.PASSK_NO_SAMPLE,
          traces,
          routes: routes ? "always" : "declared"
        })
      );
      console.log(`Wrote the report to ${out}: ${counted(files, "file")}, ${(bytes / 1e6).toFixed(1)} MB.`);
    });
}
