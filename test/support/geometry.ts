// What a test of a page's text cannot see: words that are cut off, that lie on one another, or that a flex rule has
// taken apart.

/** One line for each fault of the page as it is laid out now. */
export function geometryFaults(page) {
  return page.evaluate(`(${findFaults})()`.replaceAll("__name(", "((value) => value)("));
}

function findFaults() {
  const faults = new Set();
  const say = (what, ...nodes) =>
    faults.add(`${what}: ${nodes.map(({textContent}) => `“${textContent.trim().slice(0, 40)}”`).join(" and ")}`);
  const isShown = (element) => element.checkVisibility({visibilityProperty: true, opacityProperty: true});
  const sticksOut = (box, frame) => box.left < frame.left - 2 || box.right > frame.right + 2;

  for (const chart of document.querySelectorAll("main svg:not(.katex *)")) {
    const labels = [...chart.querySelectorAll("text")].filter((text) => isShown(text) && text.textContent.trim());
    const boxes = labels.map((label) => label.getBoundingClientRect());
    const isCutting = getComputedStyle(chart).overflow !== "visible";
    boxes.forEach((a, i) => {
      if (isCutting && sticksOut(a, chart.getBoundingClientRect())) say("cut off by its chart", labels[i]);
      boxes.slice(0, i).forEach((b, j) => {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 2 && down > 5) say("overlapping", labels[j], labels[i]);
      });
    });
  }

  for (const element of document.querySelectorAll("main :not(svg, svg *, .katex *, .visually-hidden, select, input)")) {
    if (!isShown(element)) continue;
    const {overflowX, textOverflow, display, maskImage} = getComputedStyle(element);
    const isWider = element.clientWidth > 1 && element.scrollWidth > element.clientWidth + 2;
    if (isWider && /hidden|clip/.test(overflowX) && textOverflow !== "ellipsis") say("cut off", element);
    if (isWider && /auto|scroll/.test(overflowX) && maskImage === "none") say("scrolls with no sign of it", element);
    const pieces = [...element.childNodes].filter(({nodeType, data}) => nodeType === Node.TEXT_NODE && data.trim());
    if (/flex|grid/.test(display) && pieces.length > 1) say("a sentence in columns", element);
  }
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.add("the page is too wide");
  return [...faults];
}
