// Reads study.yaml with errors that name the line, and edits it with its comments kept.
import {Document, isCollection, isMap, isNode, isScalar, LineCounter, parseDocument, type YAMLMap} from "yaml";
import * as z from "zod";
import {Refusal} from "../../src/lib/refusal.js";
import {checkFormat} from "../../src/lib/store/store-index.js";
import {namedBenchmarks} from "./sample-config.js";
import {suggest} from "../suggest.js";
import {benchmarkNames, configSchema, lookUp, type StudyConfig} from "./config.js";

type Path = PropertyKey[];
const MANUAL = "The manual's page on the study format lists every key.";

export class ConfigFile {
  config: StudyConfig;
  changed = false;
  private stale = false;
  private document: Document;
  private lines = new LineCounter();

  constructor(
    readonly path: string,
    text: string
  ) {
    this.document = parseDocument(text, {lineCounter: this.lines, prettyErrors: false, stringKeys: true, merge: true});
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

  /** Sets a value, or deletes it if it is undefined. `config` follows at the next `refresh`. */
  set(path: string[], value: unknown): void {
    const {document} = this;
    const current = path.reduce<unknown>((node, key) => lookUp(node as Record<string, unknown>, key), document.toJS());
    if (JSON.stringify(current) === JSON.stringify(value)) return;
    if (!isMap(document.contents)) document.contents = document.createNode({});
    let map = document.contents as YAMLMap;
    for (const key of path.slice(0, -1)) {
      // An empty value or an alias becomes a map of its own, so that an edit changes one place.
      if (!isMap(map.get(key, true))) map.set(key, document.createNode(lookUp(map.toJS(document), key) ?? {}));
      if (map.items.length <= 1) map.flow = false;
      map = map.get(key, true) as unknown as YAMLMap;
    }
    if (map.items.length === 0) map.flow = false;
    if (value === undefined) map.delete(path.at(-1));
    else map.set(path.at(-1), document.createNode(value, {aliasDuplicateObjects: false}));
    this.changed = this.stale = true;
  }

  refresh(): void {
    if (this.stale) this.config = this.validate();
    this.stale = false;
  }

  private validate(): StudyConfig {
    const value = this.toValue();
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
    for (const [name, {parent, sample, dumps, regrade}] of Object.entries(config.runs)) {
      const others = runs.filter((run) => run !== name);
      if (parent !== undefined && !others.includes(parent)) {
        throw this.refuse(
          ["runs", name, "parent"],
          `The parent of ${name}, “${parent}”, is not another run of this study.`,
          suggest(parent, others)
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
