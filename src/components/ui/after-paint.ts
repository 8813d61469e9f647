/** The value, once the browser has painted, so that what is lower on the page never delays the first chart. */
export function afterPaint<T>(value: T): Promise<T> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(value))));
}
