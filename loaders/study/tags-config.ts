// What `tags` in study.yaml may say.
import * as z from "zod";
import {RESERVED_NAMES} from "../../src/lib/model/sample.js";
import {BUILT_IN, modelColumn, type BuiltIn} from "../../src/lib/model/tag.js";

const pattern = z
  .string()
  .min(1)
  .superRefine((source, context) => {
    if (source.includes("\b"))
      context.addIssue(`between double quotes YAML reads \\b as a backspace. Write \\\\b, or use single quotes`);
    try {
      new RegExp(source);
    } catch (error) {
      context.addIssue(
        `${(error as Error).message}. It is read as JavaScript's, and ignores case unless match_case is true`
      );
    }
  });

const tag = z
  .strictObject({
    match: pattern.optional(),
    match_case: z.boolean().optional(),
    builtin: z.enum(Object.keys(BUILT_IN) as BuiltIn[]).optional(),
    ask: z.string().trim().min(1).optional()
  })
  .refine(({match, builtin, ask}) => [match, builtin, ask].filter(Boolean).length === 1, {
    message: "a tag has one of match, builtin and ask"
  })
  .refine(({match, match_case}) => match_case === undefined || match, {
    path: ["match_case"],
    message: "it goes with match"
  });

export const tagsSchema = z.record(z.string(), tag).superRefine((tags, context) => {
  // SQL ignores case.
  const taken = new Set(RESERVED_NAMES);
  for (const [name, {ask}] of Object.entries(tags)) {
    const refuse = (message: string): void => context.addIssue({code: "custom", path: [name], message});
    if (!/^[\p{L}_][\p{L}\p{N}_ -]{0,59}$/u.test(name))
      refuse("a tag's name starts with a letter, and has up to 60 letters, digits, spaces, hyphens and underscores");
    for (const column of ask ? [name, modelColumn(name)] : [name]) {
      if (taken.has(column.toLowerCase())) refuse(`the samples already have a column ${column}. Choose another name`);
      taken.add(column.toLowerCase());
    }
  }
});
