/** The same function, which remembers each text's result, and starts afresh once it holds `most`. */
export function memoised<T>(compute: (text: string) => T, most = Infinity): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let result = known.get(text);
    if (result === undefined) {
      if (known.size >= most) known.clear();
      // A slice of a response would keep the whole response in memory, so the key is a copy.
      const copy: string = JSON.parse(JSON.stringify(text));
      known.set(copy, (result = compute(copy)));
    }
    return result;
  };
}
