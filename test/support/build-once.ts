// Builds the pages, if they are stale, before the first browser test.
import {builtPages} from "./host.js";

export async function setup(project) {
  project.provide("pages", await builtPages());
}
