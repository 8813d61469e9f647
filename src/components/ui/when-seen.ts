/** Calls back once, when an element first comes into the window. */
export function whenSeen(element: Element, onSeen: () => void): void {
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some(({isIntersecting}) => isIntersecting)) return;
    watcher.disconnect();
    onSeen();
  });
  watcher.observe(element);
}
