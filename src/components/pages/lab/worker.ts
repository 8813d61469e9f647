import {runExperiment} from "./model/experiment.js";
import {answerWith} from "../../ui/worker-calls.js";

answerWith(async (request: Parameters<typeof runExperiment>) => runExperiment(...request));
