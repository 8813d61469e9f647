import {ingest} from "../../../src/lib/store/ingest.js";

/** Stores a draft as the file of a run whose every part is shown. */
export async function storeDraft(store, draft, {benchmark = "b", file = draft.file} = {}) {
  const study = {
    grading: () => ({kind: draft.dump.kind ?? "math", settings: {}, regrade: false}),
    shownParts: (...owner) => store.partsOf(...owner),
    exists: () => true
  };
  return (await ingest(store, [{draft, benchmark, run: "r", file, pattern: file, stamp: ""}], study))[0];
}
