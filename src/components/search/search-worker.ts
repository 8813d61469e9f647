import {taskTexts, type ScanTask} from "../../lib/review/scan.js";
import {findMatches} from "../../lib/review/search.js";
import {answerWith} from "../ui/worker-calls.js";

answerWith(async ({task, pattern}: {task: ScanTask; pattern: RegExp}) =>
  (await taskTexts(task)).map((text) => findMatches(text, pattern))
);
