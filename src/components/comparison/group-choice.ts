import type {Report} from "../../lib/report/report.js";
import {choosableColumns} from "../../lib/report/sql/samples.js";
import {choice, type Control} from "../ui/controls.js";
import {keyed} from "../ui/focus.js";

/** A menu of the samples' columns, kept in the address as `group`. */
export function groupChoice({manifest}: Report): Control<string> {
  const names = choosableColumns(manifest.sampleColumns).map(({name}) => name);
  return keyed(
    "group",
    choice("Group samples by", ["", ...names], {param: "group", menu: true, format: (name) => name || "nothing"})
  );
}
