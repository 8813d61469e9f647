import {reviewOutcome} from "../../../lib/report/review/outcome.js";
import {answerWith} from "../../ui/worker-calls.js";

answerWith(async (question: Parameters<typeof reviewOutcome>) => reviewOutcome(...question));
