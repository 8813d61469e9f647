// What a notebook needs to know of a query.
import {Refusal} from "../refusal.js";

export interface Statement {
  sql: string;
  params: unknown[];
}

/** Each value becomes a bound parameter, and an array a list of them. */
export function bind(strings: readonly string[], values: readonly unknown[]): Statement {
  const params: unknown[] = [];
  const place = (value: unknown): string => {
    if (Array.isArray(value)) return `[${value.map(place).join(", ")}]`;
    if (value !== null && !["string", "number", "boolean"].includes(typeof value)) {
      throw new Refusal(
        `A \${…} in this query is ${value === undefined ? "undefined" : `of type ${typeof value}`}.`,
        "It must be a text, a number, a boolean, null or an array of those."
      );
    }
    params.push(value);
    // The engine takes every number for a double, which range() and substr() refuse.
    return Number.isSafeInteger(value) ? "(?::BIGINT)" : "?";
  };
  return {sql: strings.reduce((sql, string, i) => sql + place(values[i - 1]) + string), params};
}

/** Without its comments and its quoted texts. */
export function bareSql(sql: string): string {
  return sql.replace(/--.*|\/\*[^]*?\*\/|'[^']*'/g, " ");
}

/** Whether it makes or changes something that later queries may read. */
export function writes(sql: string): boolean {
  return /(^|;)\s*(create|insert|update|delete|drop|alter|set|truncate)\b/i.test(bareSql(sql));
}

/** The tables, views and macros that it makes or changes. */
export function namesWritten(sql: string): string[] {
  const targets = /\b(?:table|view|macro|function|into|update|delete\s+from)\s+(?:if\s+(?:not\s+)?exists\s+)?"?(\w+)/gi;
  return Array.from(bareSql(sql).matchAll(targets), ([, name]) => name);
}

export function readsText(sql: string): boolean {
  return /(\bfrom|\bjoin|[,.])\s*"?traces\b/i.test(bareSql(sql));
}
