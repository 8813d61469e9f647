import {reviewOutcome} from "../../lib/review/outcome.js";
import {answerWith} from "../search/worker-calls.js";

answerWith(async (question: Parameters<typeof reviewOutcome>) => reviewOutcome(...question));
