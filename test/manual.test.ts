// The manual, held against the definitions that it describes.
import {execFileSync} from "node:child_process";
import {existsSync, readFileSync} from "node:fs";
import {dirname, join} from "node:path";
import {globSync} from "tinyglobby";
import {expect, test} from "vitest";
import * as z from "zod";
import * as library from "../loaders/index.js";
import {configSchema} from "../loaders/study/config.js";

const PAGES = globSync(["README.md", "docs/*.md", "data/*/*.md"]);
const read = (page) => readFileSync(page, "utf8");
const prose = (page) => read(page).replace(/^(`{3,}).*?^\1$/gms, "");

test("the page of commands is what their help prints", () => {
  const check = () => execFileSync(process.execPath, ["--import", "tsx", "scripts/write-commands.ts", "--check"]);
  expect(check).not.toThrow();
});

test("every key of study.yaml and every export of the library is described", () => {
  const keysOf = (schema) =>
    typeof schema === "object" && schema
      ? [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(keysOf)]
      : [];
  const keys = new Set(keysOf(z.toJSONSchema(configSchema, {unrepresentable: "any"})));
  expect([...keys]).toEqual(expect.arrayContaining(["cluster", "keep_whole_records", "top_p", "lead_in"]));
  const manual = globSync("docs/*.md").map(prose).join();
  expect([...keys].filter((key) => !new RegExp(`\`${key}[\`:]`).test(manual))).toEqual([]);
  expect(Object.keys(library).filter((name) => !read("docs/library.md").includes(`\`${name}`))).toEqual([]);
});

test("every link leads to a file and a heading that exist, and the README lists every page", () => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-");
  const anchors = (page) => Array.from(prose(page).matchAll(/^#+ (.*)/gm), ([, heading]) => slug(heading));
  const broken = PAGES.flatMap((page) =>
    Array.from(
      prose(page)
        .replace(/(`+).*?\1/g, "code")
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)
    )
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return !existsSync(target) || (anchor && !anchors(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`)
  );
  expect(broken).toEqual([]);
  expect(globSync("docs/*.md").filter((page) => !read("README.md").includes(`(${page}`))).toEqual([]);
});
