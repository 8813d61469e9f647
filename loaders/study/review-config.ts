// The `review` of study.yaml: what its reviewers, and its judge, are asked.
import * as z from "zod";
import {REASON_LIMIT} from "../../src/lib/labels/label.js";

/** Each gets a letter of its own on the Review page. */
const MOST_REASONS = 12;

const text = z.string().trim().min(1);

const reasons = z
  .record(z.string(), text)
  .refine(
    (meanings) => Object.keys(meanings).length >= 1 && Object.keys(meanings).length <= MOST_REASONS,
    `it must have 1 to ${MOST_REASONS} reasons`
  )
  .refine(
    (meanings) => Object.keys(meanings).every((name) => name.trim() && name.length <= REASON_LIMIT),
    `a reason's name must have 1 to ${REASON_LIMIT} characters`
  );

export const reviewSchema = z
  .strictObject({question: text, valid: text, invalid: text, ambiguous: text, guidelines: text, reasons})
  .partial();
