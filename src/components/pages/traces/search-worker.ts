import {taskTexts, type ScanTask} from "../../../lib/report/review/scan.js";
import {findMatches} from "../../../lib/report/review/search.js";
import {answerWith} from "../../ui/worker-calls.js";

answerWith(async ({task, pattern}: {task: ScanTask; pattern: RegExp}) =>
  (await taskTexts(task)).map((text) => findMatches(text, pattern))
);
