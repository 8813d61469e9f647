// Writes docs/commands.md from the built command's own help. `--check` fails if the page is out of date.
import {execFileSync} from "node:child_process";
import {readFileSync, writeFileSync} from "node:fs";
import {fileURLToPath} from "node:url";

const path = (name: string): string => fileURLToPath(new URL(`../${name}`, import.meta.url));
const help = (...command: string[]): string =>
  execFileSync(process.execPath, [path("dist/cli/passk.js"), ...command, "--help"], {encoding: "utf8"});

const commands = Array.from(help().matchAll(/^ {2}(?!help|passk)([a-z]+) /gm), ([, name]) => name);
const sections = commands.map((name) => {
  const text = help(name)
    .replace(/^ {2}-h, --help.*\n/m, "")
    .replace("\nOptions:\n\n", "\n");
  return `## passk ${name}\n\n\`\`\`text\n${text.trim()}\n\`\`\`\n`;
});
const page = `# Commands

This is what \`passk COMMAND --help\` prints. Results go to standard output and notices to standard error. A command that
refuses its input names the cause and the fix, and exits with 1.

${sections.join("\n")}`;

if (!process.argv.includes("--check")) writeFileSync(path("docs/commands.md"), page);
else if (readFileSync(path("docs/commands.md"), "utf8") !== page)
  throw new Error("docs/commands.md is out of date. Run npx tsx scripts/write-commands.ts.");
