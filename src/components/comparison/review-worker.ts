import {hardBounds, type Bounds} from "../../lib/report/review/bounds.js";
import {estimatesOf, type Estimates, type Readings} from "../../lib/report/review/estimate.js";
import {answerWith} from "../ui/worker-calls.js";

export interface ReviewQuestion {
  readings: Readings;
  counts: Parameters<typeof hardBounds>;
}

export interface ReviewAnswer {
  estimates: Estimates;
  bounds: Bounds;
}

answerWith(async ({readings, counts}: ReviewQuestion): Promise<ReviewAnswer> => ({
  estimates: estimatesOf(readings),
  bounds: hardBounds(...counts)
}));
