// How the workbench and `passk serve` exchange labels. Both directions carry JSON Lines.

export const LABELS_PATH = "/api/labels";
export const LABELS_TYPE = "application/x-ndjson";

/**
 * Names the served study's folder. It is on every response, which is how a page tells `passk serve` from a static
 * host. The page sends it back, so that its labels cannot land in another study that is later served on the same port.
 */
export const STUDY_HEADER = "Passk-Study";

/** On the list of labels: `true` if new ones can be written to the study. */
export const WRITABLE_HEADER = "Passk-Writable";

/** On the list of labels, if lines were left out: `warning=` and a sentence, encoded as in a URL. */
export const WARNING_HEADER = "Passk-Warning";
