import {runExperiment} from "../../lib/lab/experiment.js";
import {answerWith} from "../search/worker-calls.js";

answerWith(async (request: Parameters<typeof runExperiment>) => runExperiment(...request));
