import {InvalidArgumentError, type Command} from "commander";
import {FIELDS} from "../../../src/lib/dumps/types.js";
import {KINDS, PAIR_BY, ROLES} from "../../../src/lib/model/study.js";
import {whole} from "../../../src/lib/text/words.js";
import type {RunnerOptions} from "../../sandbox/index.js";
import {printable, shownPath, toStderr} from "../../notify.js";
import type {AddOptions} from "../../study/add.js";
import {name, oneOf, wholeNumber} from "../arguments.js";

interface Flags extends Omit<AddOptions, "execute"> {
  keepWholeRecords?: boolean;
  execute?: boolean;
  jobs?: number;
  unsafeNoSandbox?: boolean;
  scores?: string;
}

export function register(program: Command): void {
  program
    .command("add")
    .summary("read dumps into a study")
    .description("Read dumps into a study, which is created if need be. If anything is refused, nothing changes.")
    .argument("<study>", "the study's folder")
    .argument("<path...>", "a file, a folder, a glob or a URL")
    .requiredOption("--run <name>", "the run that the samples are of", name)
    .option("--role <role>", ROLES.join(", "), oneOf(ROLES))
    .option("--parent <run>", "the run to compare against (default: the only base run)", name)
    .option("--step <n>", "the training step; picks it from a file of several", wholeNumber())
    .option("--algorithm <name>", "the training that this run is a checkpoint of", name)
    .option("--training-seed <n>", "the seed of that training; each seed is a run of its own", wholeNumber())
    .option("--benchmark <name>", "the benchmark; picks it from a file of several", name)
    .option("--kind <kind>", `${KINDS.join(", ")} (default: as the data shows)`, oneOf(KINDS))
    .option("--problems <file>", "the problem set, with questions and golds or tests")
    .option("--map <field=column>", `where a field is; may be repeated. Fields: ${FIELDS.join(", ")}`, mapping)
    .option("--pair-by <key>", "pair problems by id alone, or by question alone", oneOf(PAIR_BY))
    .option("--scorer <name>", "whose verdicts, where the dump has several scorers, filters or test sets")
    .option("--answer-pattern <regex>", "finds the benchmark's answers, such as '<answer>(.*?)</answer>'", name)
    .option("--independent", "these are other draws than the run's other files, however alike they look")
    .option("--regrade", "let passk's verdicts stand in place of the dump's")
    .option("--execute", "run the programs of a code benchmark, in a sandbox")
    .option("--jobs <n>", "with --execute, how many programs run at once (default: one a core)", wholeNumber())
    .option("--unsafe-no-sandbox", "with --execute, run the programs with all your rights")
    .option("--keep-whole-records", "read a file that was cut off, up to its last whole record")
    .option("--scores <model>", "the files hold this model's token log-probabilities of the run's responses", name)
    .addHelpText(
      "after",
      `
Example:
  passk add study outputs/base --run base --role base
  passk add study results.csv --run grpo --map response=completion --regrade
  passk add study samples.jsonl --run base --problems HumanEvalPlus.jsonl.gz --execute`
    )
    .action(async (dir: string, paths: string[], given: Flags) => {
      const {keepWholeRecords, execute, jobs, unsafeNoSandbox, scores, ...flags} = given;
      if (scores) return console.log(printable(await importScores(dir, paths, scores, flags)));
      const [{addDumps}, {addText}] = await Promise.all([import("../../study/add.js"), import("../add-text.js")]);
      const line = statusLine();
      const added = await addDumps(dir, paths, {
        ...flags,
        keepWhole: keepWholeRecords,
        execute: execute ? await executor({jobs: jobs || undefined, sandbox: !unsafeNoSandbox}, line.clear) : undefined,
        notify: (message) => (line.clear(), toStderr(message)),
        onProgress: (samples, path) => line.show(() => `${whole(samples)} samples read: ${shownPath(path)}`)
      }).finally(line.clear);
      console.log(printable(await addText(added)));
    });
}

/** Refuses before anything is read if there is no sandbox. */
async function executor(options: RunnerOptions, onStart: () => void): Promise<AddOptions["execute"]> {
  const {checkRunnable, codeRunner} = await import("../../sandbox/index.js");
  await checkRunnable([], options);
  return ({dir}) => (onStart(), codeRunner(dir, options));
}

async function importScores(dir: string, paths: string[], scoredBy: string, {run, benchmark}: Flags): Promise<string> {
  const [{withStudy}, {addScores}] = await Promise.all([
    import("../../study/writing.js"),
    import("../../measures/imported.js")
  ]);
  return withStudy(dir, "writing", (study) => addScores(study, paths, {run, scoredBy, benchmark}));
}

function mapping(value: string, map: AddOptions["map"]): AddOptions["map"] {
  const [, field, column] = /^([^=]*)=(.+)$/s.exec(value) ?? [];
  if (!column) throw new InvalidArgumentError("Write FIELD=COLUMN, such as response=completion.");
  return {...map, [oneOf(FIELDS)(field)]: column};
}

/** One line that is redrawn a few times a second, on a terminal only. */
function statusLine(): {show(text: () => string): void; clear(): void} {
  const {stderr} = process;
  let drawn = 0;
  const draw = (text: string): void =>
    void (stderr.isTTY && stderr.write(`\r\x1b[K${printable(text).slice(0, (stderr.columns || 80) - 1)}`));
  return {
    show(text) {
      if (Date.now() - drawn < 200) return;
      drawn = Date.now();
      draw(text());
    },
    clear: () => draw("")
  };
}
