import js from "@eslint/js";
import tseslint from "typescript-eslint";

const NODE = {group: ["node:*"], message: "This code also runs in the browser. Node belongs in loaders/."};
const TS_SUFFIX = {regex: "^\\..*\\.ts$", message: "Write ./x.js: Framework builds a .ts import, and the page breaks."};

/** Within each of these, a folder uses only those before it. */
const ORDER = {
  "src/lib": "text model stats grading dumps store labels paper report measures notebook",
  "src/components": "ui charts paper db traces comparison figures lesson kit pages",
  loaders:
    "dumps grading study labels sampling sandbox measures judge notebooks site export figure sql server framework cli"
};

/** Imports point one way: pages → components → lib, and src/data → loaders → lib. */
const ABOVE = {
  "src/lib": "components|loaders|data",
  "src/components": "loaders|data",
  "src/data": "components",
  loaders: "components|src/data"
};

/** Bars the folders above `root` from some of its files, and the paths that match `later`, also in `import()`. */
function layer(root, files, later = "$^", above = ABOVE[root]) {
  const message = "Imports point one way: see docs/architecture.md.";
  const regex = `^\\..*/(${above})/|${later}`;
  const patterns = [{regex, message}, TS_SUFFIX, ...(/lib|components/.test(root) ? [NODE] : [])];
  const selector = `ImportExpression[source.value=/${regex.replaceAll("/", "\\u002F")}/]`;
  return {
    files: [`${root}/${files}`],
    rules: {"no-restricted-imports": ["error", {patterns}], "no-restricted-syntax": ["error", {selector, message}]}
  };
}

function inOrder([root, order]) {
  const folders = order.split(" ");
  return folders
    .slice(0, -1)
    .map((folder, i) => layer(root, `${folder}/**`, `^(\\.\\./)+(${folders.slice(i + 1).join("|")})/`));
}

export default tseslint.config(
  {ignores: ["dist/", "**/.cache/", "src/.observablehq/", "test/fixtures/"]},
  js.configs.recommended,
  tseslint.configs.strict,
  {
    rules: {
      eqeqeq: ["error", "always", {null: "ignore"}],
      "no-eval": "error",
      "no-new-func": "error",
      "no-undef": "off",
      "@typescript-eslint/no-non-null-assertion": "off",
      "@typescript-eslint/no-unused-vars": ["error", {ignoreRestSiblings: true}]
    }
  },
  {
    files: ["src/**/*.ts", "loaders/**/*.ts", "scripts/**/*.ts"],
    rules: {"@typescript-eslint/explicit-module-boundary-types": "error"}
  },
  Object.keys(ABOVE).map((root) => layer(root, "**")),
  Object.entries(ORDER).flatMap(inOrder),
  // passk figure draws the pages' own charts, which need a document and nothing else of a browser.
  layer(
    "loaders",
    "figure/**",
    "^\\.\\./(sql|server|framework|cli)/",
    "components(?!.(charts|ui.(colours|wrap)))|src/data"
  ),
  // No page uses another's parts.
  layer("src/components", "pages/*/*", "^\\.\\./[^.]")
);
