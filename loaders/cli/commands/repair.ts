import type {Command} from "commander";
import {counted} from "../../../src/lib/text/words.js";

export function register(program: Command): void {
  program
    .command("repair")
    .summary("check a study's files, and mend what is damaged")
    .description(
      "Check every file of a study's store, rebuild a lost or outdated index from them, and make damaged files again from the dumps. No sample is deleted."
    )
    .argument("<study>", "the study's folder")
    .option("--without-damaged", "go on without the samples whose files are damaged and whose dumps are gone")
    .addHelpText("after", "\nExample:\n  passk repair study")
    .action(async (dir: string, options: {withoutDamaged?: boolean}) => {
      const {repairStudy} = await import("../../study/repair.js");
      const {samples, changed} = await repairStudy(dir, options);
      console.log(
        `${changed ? "The study is in order now" : "Nothing is wrong"}. It shows ${counted(samples, "sample")}.`
      );
    });
}
