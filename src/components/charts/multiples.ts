import {html} from "htl";

export interface Cell {
  title?: string;
  chart: (width: number, height: number) => Node;
  after?: Node;
}

const GAP = 28;

/** Small charts in as many columns as fit, up to `most`. They are drawn one at a time, each into a space kept for it. */
export function multiples(
  cells: readonly Cell[],
  {width, least, height, most = Infinity}: {width: number; least: number; height: number; most?: number}
): HTMLElement {
  const columns = Math.max(1, Math.min(most, Math.floor((width + GAP) / (least + GAP))));
  const each = Math.floor((width - GAP * (columns - 1)) / columns);
  const style = {gridTemplateColumns: `repeat(${columns}, ${each}px)`, columnGap: `${GAP}px`};
  return html`<div class="multiples" style=${style}>
    ${cells.map(({title, chart, after}, i) => {
      const space = html`<div style=${{minHeight: `${height}px`}}></div>`;
      // The first is there at once, so that the figure knows it has something to download.
      if (i === 0) space.append(chart(each, height));
      else later(space, () => chart(each, height));
      return html`<div>
        <div class="chart-label">${title}</div>
        ${space}${after ?? html`<div></div>`}
      </div>`;
    })}
  </div>`;
}

const queue: [HTMLElement, () => Node][] = [];

function later(space: HTMLElement, draw: () => Node): void {
  space.setAttribute("aria-busy", "true");
  if (queue.push([space, draw]) === 1) setTimeout(drawNext);
}

function drawNext(): void {
  const [space, draw] = queue.shift()!;
  if (queue.length) setTimeout(drawNext);
  if (space.isConnected) space.append(draw());
  space.removeAttribute("aria-busy");
}
