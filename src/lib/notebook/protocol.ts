// What `passk build` and `passk serve` tell a page about the study's notebooks, and how the page saves one.

/** `GET PATH/NAME` and `PUT PATH/NAME` both answer with the file's text as it then is, or null, in JSON. */
export const NOTEBOOKS_PATH = "/api/notebooks/";

/** The body of a PUT. The file becomes `text` only if it is still `base`. Null is no file. */
export interface Swap {
  base: string | null;
  text: string | null;
}

export const NOTEBOOK_NAME = /^[a-z0-9][\w-]{0,79}$/i;
export const NAME_RULE = "A notebook’s name has up to 80 of the letters a to z, digits, hyphens and underscores.";

/** The id of the script element that holds a page's `Embedded`. */
export const EMBEDDED_ID = "study-notebooks";

export interface Embedded {
  notebooks: {name: string; text: string}[];
  /** The one that this page shows as an article. */
  article?: string;
  /** The page that holds the built-in report. */
  report?: string;
  /** Under `passk serve`, if it can write: the value of the study's header. */
  served?: string;
}
