import js from "@eslint/js";
import tseslint from "typescript-eslint";

const NODE = {group: ["node:*"], message: "This code also runs in the browser. Node belongs in loaders/."};
const TS_SUFFIX = {regex: "^\\..*\\.ts$", message: "Write ./x.js: Framework builds a .ts import, and the page breaks."};

/** Imports point one way: pages → components → lib, and src/data → loaders → lib. */
function layer(files, barred, ...more) {
  const upward = {regex: `^\\..*/(${barred.join("|")})/`, message: "Imports point one way: see docs/architecture.md."};
  return {
    files: [files],
    rules: {"no-restricted-imports": ["error", {patterns: [upward, TS_SUFFIX, ...more]}]}
  };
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
  layer("src/lib/**", ["components", "loaders", "data"], NODE),
  layer("src/components/**", ["loaders", "data"], NODE),
  layer("src/data/**", ["components"]),
  layer("loaders/**", ["components", "src/data"])
);
