// Evalchemy's results_DATE.json, which has the problems of each task under results.TASK.examples.
import {find} from "../columns.js";
import {GROUP} from "../containers/reshape.js";
import type {Format} from "../layout.js";
import {table} from "./table.js";

export const evalchemy: Format = {
  name: "Evalchemy",
  recognise: ({isGrouped, keyed, head, file}) =>
    !!isGrouped &&
    !keyed &&
    /results_\d{4}-\d\d-\d\dT[^/\\]*$/.test(file.name) &&
    !!find(head, "model_outputs", "model_output"),
  async layout(input, options, notices) {
    const layout = await table.layout(input, options, notices);
    return {...layout, columns: {...layout.columns, benchmark: find(input.head, GROUP)}, runs: []};
  }
};
