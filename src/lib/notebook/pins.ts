// What a notebook needs of a study's text, read without running it.
import {tokenizer} from "acorn";
import type {Notebook} from "./document.js";
import {proseTemplate} from "./holes.js";
import {readsText} from "./sql.js";

const TRACE_HASH = /^[0-9a-f]{16}$/;

export interface TextNeeds {
  /** The hashes that are written out in calls of `pinnedTrace`. */
  pinned: string[];
  /** How many other calls there are, whose traces are known only when they run. */
  computed: number;
  /** Whether a query reads the `traces` table. */
  queried: boolean;
}

export function textNeeds({cells}: Notebook): TextNeeds {
  const scripts = cells.flatMap(({kind, source}) =>
    kind === "md" ? proseTemplate(source).holes.map((hole) => hole.source) : kind === "js" ? source : []
  );
  const words = scripts.flatMap(wordsOf);
  const asked = words.flatMap((word, i) => (word === "pinnedTrace" ? (words[i + 2] ?? "").slice(1, -1) : []));
  const pinned = asked.filter((hash) => TRACE_HASH.test(hash));
  return {
    pinned: [...new Set(pinned)],
    computed: asked.length - pinned.length,
    queried: cells.some(({kind, source}) => (kind === "sql" || /\bsql`/.test(source)) && readsText(source))
  };
}

/** Its tokens, so that a pin that is commented out publishes nothing. */
function wordsOf(script: string): string[] {
  try {
    return Array.from(tokenizer(script, {ecmaVersion: "latest"}), ({start, end}) => script.slice(start, end));
  } catch {
    return [];
  }
}
