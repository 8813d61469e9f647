// Each token's surprise, shown in a trace.
import {html} from "htl";
import type {TokenSurprise} from "../../lib/measures/schema.js";
import {surpriseSpans} from "../../lib/measures/surprise.js";
import type {Mark} from "./marks.js";
import {decimal, percent, plural} from "../ui/format.js";
import {pageLink} from "../ui/links.js";

/** The URL parameter that names the model whose surprise a trace shows. */
export const SURPRISE_PARAM = "surprise";

/** In nats. Less is left unmarked, which in a long trace is most tokens. More is marked no more strongly. */
const [FAINTEST, STRONGEST] = [0.1, 6];

export function surpriseLink(
  to: {benchmark: string; problem: string; run: string; sample: number},
  scoredBy: string
): string {
  return pageLink("traces", {...to, [SURPRISE_PARAM]: scoredBy});
}

/** For the raw view of a trace, since a formula can only be marked whole. */
export function surpriseMarks(scored: TokenSurprise): Mark[] {
  return surpriseSpans(scored)
    .filter(({surprise}) => surprise >= FAINTEST)
    .map(({start, end, surprise}) => ({
      start,
      end,
      style: shade(surprise),
      title:
        surprise === Infinity
          ? "Probability 0"
          : `Probability ${percent(Math.exp(-surprise), 2)}, surprise ${decimal(surprise)} nats`
    }));
}

/** The trace's perplexity, and the key to its shades. */
export function surpriseKey({scoredBy, perplexity, lengths}: TokenSurprise): HTMLElement {
  const steps = [0.5, 0.1, 0.01].map((p) => html.fragment` <mark style=${shade(-Math.log(p))}>${percent(p, 0)}</mark>`);
  const overall =
    perplexity === null
      ? "finds a token here impossible"
      : `gives this a perplexity of ${decimal(perplexity, 3)} over ${plural(lengths.length, "token")}`;
  return html`<p class="small muted">
    ${scoredBy} ${overall}. The less likely a token, the stronger its shade:${steps}
  </p>`;
}

function shade(surprise: number): string {
  const strength = Math.round(50 * Math.min(1, surprise / STRONGEST));
  return `color: var(--ink); background: color-mix(in srgb, var(--run-1) ${strength}%, transparent)`;
}
