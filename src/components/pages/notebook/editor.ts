// CodeMirror, which a page fetches only for someone who edits.
import {acceptCompletion, completeFromList, type CompletionSource} from "@codemirror/autocomplete";
import {javascript, javascriptLanguage, scopeCompletionSource} from "@codemirror/lang-javascript";
import {markdown} from "@codemirror/lang-markdown";
import {PostgreSQL, sql} from "@codemirror/lang-sql";
import {HighlightStyle, syntaxHighlighting} from "@codemirror/language";
import {EditorState, Prec, type Extension} from "@codemirror/state";
import {EditorView, keymap} from "@codemirror/view";
import {tags} from "@lezer/highlight";
import {basicSetup} from "codemirror";
import type {CellKind} from "../../../lib/notebook/document.js";
import {mentions} from "../../../lib/report/sql/database.js";
import type {Table} from "../../../lib/report/sql/tables.js";

export interface Vocabulary {
  tables: Table[];
  /** The builtins, and what the cells now declare. */
  names(): string[];
  /** Objects whose properties are completed. */
  scope: object;
}

export interface EditorOptions {
  kind: CellKind;
  label: string;
  source: string;
  vocabulary: Vocabulary;
  onChange(source: string): void;
  run(): void;
  leave(): void;
}

const COLOURS = HighlightStyle.define([
  {tag: tags.keyword, color: "var(--syntax-keyword)"},
  {tag: [tags.string, tags.regexp], color: "var(--syntax-string)"},
  {tag: [tags.number, tags.bool, tags.null, tags.typeName, tags.link], color: "var(--syntax-constant)"},
  {tag: [tags.function(tags.variableName), tags.definition(tags.variableName)], color: "var(--syntax-entity)"},
  {tag: tags.comment, color: "var(--syntax-comment)"},
  {tag: [tags.heading, tags.strong], fontWeight: "700"},
  {tag: tags.emphasis, fontStyle: "italic"}
]);

export function codeEditor({kind, label, source, vocabulary, onChange, run, leave}: EditorOptions): EditorView {
  const command = (key: string, action: () => void) => ({key, run: () => (action(), true)});
  return new EditorView({
    doc: source,
    extensions: [
      Prec.highest(
        keymap.of([command("Shift-Enter", run), command("Mod-Enter", run), {key: "Tab", run: acceptCompletion}])
      ),
      basicSetup,
      // After the defaults, so that Escape first closes a list of completions.
      keymap.of([command("Escape", leave)]),
      language(kind, vocabulary),
      syntaxHighlighting(COLOURS),
      EditorView.lineWrapping,
      EditorView.darkTheme.of(matchMedia("(prefers-color-scheme: dark)").matches),
      EditorView.contentAttributes.of({"aria-label": label, tabindex: "0"}),
      EditorView.updateListener.of(({docChanged, state}) => docChanged && onChange(state.doc.toString()))
    ]
  });
}

function language(kind: CellKind, {tables, names, scope}: Vocabulary): Extension {
  if (kind === "md") return markdown();
  if (kind === "js") {
    const declared: CompletionSource = (context) =>
      context.matchBefore(/\.\w*/)
        ? null
        : completeFromList(names().map((label) => ({label, type: "variable"})))(context);
    const properties: CompletionSource = (context) =>
      context.matchBefore(/\.\w*/) ? scopeCompletionSource(scope)(context) : null;
    return [javascript(), [declared, properties].map((autocomplete) => javascriptLanguage.data.of({autocomplete}))];
  }
  const columnsOf = ({columns}: Table) =>
    columns.map(({name, type, about}) => ({
      label: name,
      apply: /^[a-z_]\w*$/i.test(name) ? name : `"${name.replaceAll('"', '""')}"`,
      detail: type.toLowerCase(),
      info: about,
      type: "property",
      boost: 1
    }));
  // The library offers a column only after its table's name and a dot.
  const bare: CompletionSource = (context) => {
    if (context.matchBefore(/\.\w*/)) return null;
    const named = tables.filter(({name}) => mentions(context.state.doc.toString(), name));
    const columns = new Map((named.length ? named : tables).flatMap(columnsOf).map((column) => [column.label, column]));
    const word = context.matchBefore(/\w+/);
    const options = [...columns.values(), {label: "pass_at_k", detail: "(n, c, k)", type: "function"}];
    return word || context.explicit ? {from: word?.from ?? context.pos, options, validFor: /^\w*$/} : null;
  };
  const schema = Object.fromEntries(tables.map((table) => [table.name, columnsOf(table)]));
  return [
    sql({dialect: PostgreSQL, schema, upperCaseKeywords: true}),
    EditorState.languageData.of(() => [{autocomplete: bare}])
  ];
}
