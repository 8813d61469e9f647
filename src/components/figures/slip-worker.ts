import {taskTexts, type ScanTask} from "../../lib/report/review/scan.js";
import {findSlips} from "../../lib/grading/steps/slips.js";
import {answerWith} from "../ui/worker-calls.js";

answerWith(async ({task}: {task: ScanTask}) => (await taskTexts(task)).map((text) => findSlips(text).length > 0));
