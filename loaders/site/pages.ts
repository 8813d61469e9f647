import {existsSync} from "node:fs";
import {join} from "node:path";
import {Refusal} from "../../src/lib/refusal.js";
import {PAGES} from "../package.js";

/** The folder of the pages, which are the same for every study and are built when the package is. */
export function builtPages(): string {
  if (existsSync(join(PAGES, "index.html"))) return PAGES;
  throw new Refusal("The pages have not been built.", "Run npm run build in the checkout.", PAGES);
}
