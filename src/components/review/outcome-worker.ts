import {reviewOutcome} from "../../lib/review/outcome.js";
import {answerWith} from "../ui/worker-calls.js";

answerWith(async (question: Parameters<typeof reviewOutcome>) => reviewOutcome(...question));
