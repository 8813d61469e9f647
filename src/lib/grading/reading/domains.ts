// Clauses that only say which values a letter takes: "for all real x", "where c is a constant" and "k ∈ ℤ".

import type {Domain} from "./answer.js";
import {is, nesting, spell, type Token} from "./tokens.js";

const MAX_CLAUSE = 40;

// The patterns are over tokens, each followed by a space.
const LETTER = String.raw`(?:[a-zA-Z]|alpha|beta|lambda|theta|ell) (?:_ (?:\d |\{ \d \} ))?`;
const SET = String.raw`(?:mathbb )?(?:\{ [RZNQC] \}|[RZNQC]) (?:[\^_] (?:[+*] |\{ (?:[+*]|> 0) \} ))?`;
const KIND = String.raw`(?:(?:arbitrary|fixed|positive|non (?:- )?negative|nonnegative|nonzero|real|rational|natural|complex|integer|constant|number|value)s? ){1,4}`;
const ANY = String.raw`(?:all|any|every|each|some|an|a n|a) `;
const CLAUSE = new RegExp(
  String.raw`^(?:[,;|] )?(?<open>\( )?(?<lead>(?:for|where|with) (?:${ANY})?|forall )?(?<before>${KIND}(?:of )?)?` +
    String.raw`(?<letters>${LETTER}(?:(?:,|and) ${LETTER}){0,4})` +
    String.raw`(?<after>(?:∈|in) ${SET}|(?:is|are|being) (?:${ANY})?${KIND})?(?<close>\) )?(?=$|[,;] |and |or |\\\} $)`
);
const SETS = Object.entries({integer: "Z", natural: "N", rational: "Q", complex: "C", real: "R"});

function setIn(words: string): string {
  const set = /\b[RZNQC]\b/.exec(words)?.[0] ?? SETS.find(([word]) => words.includes(word))?.[1] ?? "";
  if (/positive|[+>]|N .*\*/.test(words)) return `positive ${set === "N" ? "Z" : set || "R"}`;
  if (/nonzero|\*/.test(words)) return `nonzero ${set || "R"}`;
  if (words.includes("negative")) return set === "Z" ? "N" : `nonnegative ${set || "R"}`;
  return set;
}

interface Clause {
  length: number;
  letters: string[];
  set: string;
  /** Whether it says "for all", and so limits nothing. */
  universal: boolean;
}

function clauseAt(tokens: Token[], at: number): Clause | null {
  const {text, spaced} = tokens[at];
  if (!/^(?:[,;|(]|for|where|with|forall)$/.test(text) && !(spaced && is(tokens[at + 1], "∈"))) return null;
  const rest = tokens.slice(at, at + MAX_CLAUSE).map((token) => `${token.text} `);
  const match = CLAUSE.exec(rest.join(""));
  if (!match?.groups) return null;
  const {open, lead = "", before = "", letters, after = "", close} = match.groups;
  const universal = /all|any|every|each/.test(lead);
  if (!open !== !close || !(universal || after || (lead && before))) return null;
  return {
    length: match[0].split(" ").length - 1,
    letters: letters.split(/ (?:,|and) /).map((letter) => letter.replace(/[ {}]/g, "")),
    set: setIn(before + after),
    universal
  };
}

/** The tokens without such clauses, and the domain of each letter that is not a function's argument. */
export function takeDomains(tokens: Token[]): {value: Token[]; domains: Map<string, Domain>} {
  const value: Token[] = [];
  const clauses: Clause[] = [];
  const seen = new Set<string>();
  // The bar of {2k | k ∈ ℤ} is inside the braces.
  const top = is(tokens[0], "\\{") && is(tokens.at(-1), "\\}") ? 1 : 0;
  for (let at = 0, depth = 0; at < tokens.length;) {
    const followsValue = value.length > top && !/^(?:or|and)$/.test(tokens[at - 1].text);
    const clause = depth <= top && followsValue ? clauseAt(tokens, at) : null;
    // In `a = 1, b ∈ ℝ` the second part is no clause of the first.
    if (clause && (clause.universal || clause.letters.every((letter) => seen.has(letter.split("_")[0])))) {
      clauses.push(clause);
      at += clause.length;
    } else {
      depth += nesting(tokens[at]);
      seen.add(tokens[at].text);
      value.push(tokens[at++]);
    }
  }
  return {value, domains: clauses.length ? domainsOf(clauses, value, seen) : new Map()};
}

function domainsOf(clauses: Clause[], value: Token[], seen: Set<string>): Map<string, Domain> {
  const text = spell(value);
  const args = !text.includes("=")
    ? []
    : [...text.matchAll(/[a-zA-Z]\(([a-z](?:,[a-z])*)\)(?=[=,)])|_\{?([kmn])\}?=/g)];
  const argumentNames = new Set(args.flatMap((match) => (match[1] ?? match[2]).split(",")));
  const isWhole = (letter: string): boolean =>
    /^[kmn]$/.test(letter) || clauses.some(({letters, set}) => set === "Z" && letters.includes(letter));
  const ofIntegers = [...argumentNames].some(isWhole);
  const isPeriodic = /pi|°/.test(text);
  const domains = new Map<string, Domain>();
  for (const {letters, set, universal} of clauses) {
    for (const letter of letters) {
      // A function that is given on part of its domain, or in pieces, is another function.
      const isPartial =
        set.startsWith("nonzero") ||
        clauses.some((other) => other.letters.includes(letter) && other.set && set && other.set !== set);
      const isArgument = (universal || set === "R") && argumentNames.has(letter) && !isPartial;
      if (isArgument || !seen.has(letter.split("_")[0])) continue;
      const counts = /^[kmn]$/.test(letter);
      const usual = set === "Z" ? counts || ofIntegers : set === "" || (set === "R" && !(counts && isPeriodic));
      domains.set(letter, {set, usual: usual && !isPartial});
    }
  }
  return domains;
}
