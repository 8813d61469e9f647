// A page grows as its figures arrive, long after the browser has scrolled to a heading or to where the reader was.
// So that place is held in view until the reader does something.

/** A block of the page, and how far the top of the window is below its top. */
type Place = [block: number, offset: number];

const ACTIONS = ["wheel", "touchstart", "pointerdown", "keydown", "input"];
const LONGEST_HOLD_MS = 20_000;

export function keepPlace(main: HTMLElement): void {
  const kept = tabStorage();
  addEventListener("pagehide", () => {
    const blocks = [...main.children].map((block) => block.getBoundingClientRect());
    const block = blocks.findIndex(({bottom}) => bottom > 0);
    const place: Place | null = scrollY > 0 && block >= 0 ? [block, -blocks[block].top] : null;
    kept?.setItem(keyOf(), JSON.stringify(place));
  });

  const type = (performance.getEntriesByType("navigation") as PerformanceNavigationTiming[])[0]?.type ?? "navigate";
  const place: Place | null = type === "navigate" ? null : JSON.parse(kept?.getItem(keyOf()) ?? "null");
  const land = (): void => {
    const block = place && main.children[place[0]];
    if (block) scrollBy(0, block.getBoundingClientRect().top + place[1]);
    else document.getElementById(location.hash.slice(1))?.scrollIntoView();
  };
  const growth = new ResizeObserver(land);
  for (const block of main.children) growth.observe(block);
  const release = (): void => growth.disconnect();
  for (const action of ACTIONS) addEventListener(action, release, {capture: true, passive: true, once: true});
  setTimeout(release, LONGEST_HOLD_MS);
}

function keyOf(): string {
  return `passk:place:${location.href}`;
}

/** Null where the browser's settings deny it. */
function tabStorage(): Storage | null {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}
