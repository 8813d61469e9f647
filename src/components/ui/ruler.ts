/**
 * An empty block that reports its width, once it is in the page and whenever that changes. Having no height, it is not
 * set off again by whatever is drawn in response.
 */
export function widthRuler(onWidth: (width: number) => void): HTMLElement {
  let width = 0;
  const measure = () => {
    // The bounding box would include the projector view's zoom. A hidden ruler's width is "auto".
    const now = Math.floor(parseFloat(getComputedStyle(ruler).width));
    if (now && now !== width) onWidth((width = now));
  };
  // An observer alone would first report after the page had been laid out without the chart, and the page would shift.
  if (!customElements.get(TAG)) {
    customElements.define(
      TAG,
      class extends HTMLElement {
        declare measure: () => void;
        connectedCallback() {
          queueMicrotask(this.measure);
        }
      }
    );
  }
  const ruler = Object.assign(document.createElement(TAG), {measure});
  ruler.style.display = "block";
  new ResizeObserver(measure).observe(ruler);
  return ruler;
}

const TAG = "width-ruler";
