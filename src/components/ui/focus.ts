/** Call it before a view is replaced. What it returns gives the focus to the new element with the same `data-key`. */
export function rememberFocus(): () => void {
  const key = document.activeElement?.closest<HTMLElement>("[data-key]")?.dataset.key;
  return () => {
    if (key === undefined || document.activeElement !== document.body) return;
    const heir = document.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`);
    (heir?.querySelector<HTMLElement>("select, [type=radio]:checked, [type=checkbox]") ?? heir)?.focus({
      preventScroll: true
    });
  };
}

/** Shows a view with Framework's `display`, and leaves the focus where it was. */
export function redisplay(display: (view: Node) => unknown, view: Node): void {
  const restore = rememberFocus();
  display(view);
  restore();
}

export function keyed<T extends HTMLElement>(key: string, element: T): T {
  element.dataset.key = key;
  return element;
}
