// Reads study.yaml with errors that name the line, and edits it with its comments kept.
import {isDeepStrictEqual} from "node:util";
import {Document, isCollection, isMap, isNode, isScalar, LineCounter, parseDocument, type YAMLMap} from "yaml";
import * as z from "zod";
import {Refusal} from "../../src/lib/refusal.js";
import {checkFormat} from "../../src/lib/store/store-index.js";
import {readText, replaceFile} from "../files.js";
import {namedBenchmarks} from "./sample-config.js";
import {suggest} from "../suggest.js";
import {benchmarkNames, configSchema, lookUp, type StudyConfig} from "./config.js";

type Path = PropertyKey[];
const MANUAL = "The manual's page on the study format lists every key.";

export class ConfigFile {
  config: StudyConfig;
  private edits: {path: string[]; before: unknown; value: unknown}[] = [];
  /** The document as plain data. */
  private value: unknown;
  private stale = false;
  private document: Document;
  private lines = new LineCounter();

  constructor(
    readonly path: string,
    private source: string
  ) {
    this.document = parseDocument(source, {
      lineCounter: this.lines,
      prettyErrors: false,
      stringKeys: true,
      merge: true
    });
    const [error] = this.document.errors;
    if (error) {
      throw new Refusal(
        `This is not valid YAML: ${error.message}.`,
        "Check the indentation, and put quotes around text that holds a colon or starts with a brace or an asterisk.",
        `${path}, line ${this.lines.linePos(error.pos[0]).line}`
      );
    }
    this.config = this.validate();
  }

  get text(): string {
    return this.document.toString({lineWidth: 0, flowCollectionPadding: false});
  }

  get changed(): boolean {
    return this.edits.length > 0;
  }

  /** As it is written, with no defaults. */
  get(path: string[]): unknown {
    return path.reduce((node, key) => lookUp(node as Record<string, unknown>, key), this.value);
  }

  /** Sets a value, or deletes it if it is undefined. `config` follows at the next `refresh`. */
  set(path: string[], value: unknown): void {
    const {document} = this;
    const before = this.get(path);
    if (isDeepStrictEqual(before, value)) return;
    if (!isMap(document.contents)) document.contents = document.createNode({});
    let map = document.contents as YAMLMap;
    for (const [depth, key] of path.slice(0, -1).entries()) {
      // An empty value or an alias becomes a map of its own, so that an edit changes one place.
      if (!isMap(map.get(key, true))) map.set(key, document.createNode(this.get(path.slice(0, depth + 1)) ?? {}));
      if (map.items.length <= 1) map.flow = false;
      map = map.get(key, true) as unknown as YAMLMap;
    }
    if (map.items.length === 0) map.flow = false;
    if (value === undefined) map.delete(path.at(-1));
    else map.set(path.at(-1), document.createNode(value, {aliasDuplicateObjects: false}));
    this.value = withValue(this.value, path, value);
    this.edits.push({path, before, value});
    this.stale = true;
  }

  /** The text to save: the file as it is now, which someone may have edited since it was read, with these changes. */
  async merged(): Promise<string | null> {
    if (!this.changed) return null;
    const now = (await readText(this.path)) ?? "";
    if (now === this.source) return this.text;
    const theirs = new ConfigFile(this.path, now);
    for (const {path, before, value} of this.edits) {
      if (![before, value].some((ours) => isDeepStrictEqual(ours, theirs.get(path)))) {
        throw new Refusal(
          `${path.join(".")} was edited while this command was changing it too. The edit is kept.`,
          "Run the command again.",
          this.path
        );
      }
      theirs.set(path, value);
    }
    theirs.refresh();
    return theirs.text;
  }

  async save(scratch: string): Promise<void> {
    const text = await this.merged();
    if (text === null) return;
    await replaceFile(this.path, text, scratch);
    [this.source, this.edits] = [this.text, []];
  }

  refresh(): void {
    if (this.stale) this.config = this.validate();
    this.stale = false;
  }

  private validate(): StudyConfig {
    const value = this.toValue();
    this.value = value;
    checkFormat(value?.format, this.path);
    const result = configSchema.safeParse(value ?? {}, {reportInput: true, jitless: true});
    if (!result.success) {
      // A mistyped key also leaves the right one missing, and the typo is the cause.
      const {issues} = result.error;
      throw this.explain(issues.find(({code}) => code === "unrecognized_keys") ?? issues[0]);
    }
    this.checkNames(result.data);
    return result.data;
  }

  private toValue(): Record<string, unknown> | null {
    try {
      return this.document.toJS();
    } catch (error) {
      throw new Refusal(
        `${(error as Error).message}.`,
        "Put quotes around a path that starts with an asterisk.",
        this.path
      );
    }
  }

  private explain(issue: z.core.$ZodIssue): Refusal {
    const {path} = issue;
    const name = path.join(".") || "The file";
    if (issue.code === "invalid_union") {
      const deeper = issue.errors.flat().find((inner) => inner.path.length > 0 || inner.code !== "invalid_type");
      if (deeper) return this.explain({...deeper, path: [...path, ...deeper.path]});
    }
    if (issue.code === "unrecognized_keys" || issue.code === "invalid_key") {
      const [at, key] = issue.code === "invalid_key" ? [path.slice(0, -1), String(path.at(-1))] : [path, issue.keys[0]];
      return this.refuse(
        [...at, key],
        `There is no key “${key}”${at.length ? ` in ${at.join(".")}` : ""}.`,
        suggest(key, keysAt(configSchema, at))
      );
    }
    if (issue.input === undefined && issue.code !== "custom") return this.refuse(path, `${name} is missing.`, MANUAL);
    if (issue.code === "invalid_value") {
      return this.refuse(
        path,
        `${name} cannot be “${issue.input}”.`,
        suggest(`${issue.input}`, issue.values.map(String))
      );
    }
    return this.refuse(path, `${name}: ${issue.message.replace(/^Invalid input: /, "")}.`, MANUAL);
  }

  private checkNames(config: StudyConfig): void {
    const [runs, benchmarks] = [Object.keys(config.runs), benchmarkNames(config)];
    const {default_benchmark: leading} = config;
    if (leading !== undefined && !benchmarks.includes(leading))
      throw this.refuse(
        ["default_benchmark"],
        `The default benchmark, “${leading}”, is not one of this study’s.`,
        suggest(leading, benchmarks)
      );
    for (const [name, {parent, sample, dumps, regrade}] of Object.entries(config.runs)) {
      if (parent !== undefined && (parent === name || !lookUp(config.runs, parent))) {
        throw this.refuse(
          ["runs", name, "parent"],
          `The parent of ${name}, “${parent}”, is not another run of this study.`,
          suggest(
            parent,
            runs.filter((run) => run !== name)
          )
        );
      }
      if (sample && dumps) {
        throw this.refuse(
          ["runs", name],
          `Run ${name} has both sample and dumps, which might not be of one setting.`,
          "Make them two runs."
        );
      }
      const named = [...((sample && namedBenchmarks(sample)) ?? []), ...(Array.isArray(regrade) ? regrade : [])];
      const stray = named.find((benchmark) => !benchmarks.includes(benchmark));
      if (stray !== undefined)
        throw this.refuse(
          ["runs", name],
          `Run ${name} names an unknown benchmark, “${stray}”.`,
          suggest(stray, benchmarks)
        );
    }
  }

  /** At the line of the deepest key of the path that the file has. */
  private refuse(path: Path, problem: string, fix: string): Refusal {
    let [node, offset]: [unknown, number | undefined] = [this.document.contents, undefined];
    for (const key of path) {
      if (!isCollection(node)) break;
      const named = isMap(node)
        ? node.items.find((pair) => isScalar(pair.key) && pair.key.value === key)?.key
        : node.get(key, true);
      if (isNode(named)) offset = named.range?.[0] ?? offset;
      node = node.get(key, true);
    }
    return new Refusal(
      problem,
      fix,
      offset === undefined ? this.path : `${this.path}, line ${this.lines.linePos(offset).line}`
    );
  }
}

/** A copy, because an alias shares its value with another place. */
function withValue(node: unknown, [key, ...rest]: string[], value: unknown): unknown {
  const copy: Record<string, unknown> = {...(node as object)};
  if (rest.length === 0 && value === undefined) Reflect.deleteProperty(copy, key);
  else copy[key] = rest.length > 0 ? withValue(lookUp(copy, key), rest, value) : value;
  return copy;
}

/** The keys that a schema allows at a path. */
function keysAt(schema: z.core.$ZodType | undefined, path: Path): string[] {
  const [key, ...rest] = path;
  if (schema instanceof z.ZodObject)
    return key === undefined ? Object.keys(schema.shape) : keysAt(schema.shape[key as string], rest);
  if (schema instanceof z.ZodRecord) {
    return key !== undefined
      ? keysAt(schema.valueType, rest)
      : schema.keyType instanceof z.ZodEnum
        ? schema.keyType.options.map(String)
        : [];
  }
  if (schema instanceof z.ZodArray) return typeof key === "number" ? keysAt(schema.element, rest) : [];
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => keysAt(option, path));
  if (schema instanceof z.ZodPipe) return keysAt(schema.out, path);
  return schema instanceof z.ZodOptional || schema instanceof z.ZodNullable ? keysAt(schema.unwrap(), path) : [];
}
