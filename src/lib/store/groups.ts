// Lists of things by a key.

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** In order of first appearance. */
export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[][] {
  const lists = new Map<unknown, Item[]>();
  for (const item of items) append(lists, keyOf(item), item);
  return [...lists.values()];
}

/** Finds items by key, in a list that only ever grows or is replaced by another. */
export class Lookup<Item> {
  private list: readonly Item[] = [];
  private lists = new Map<string, Item[]>();
  private seen = 0;

  constructor(private keyOf: (item: Item) => string) {}

  find(list: readonly Item[], key: string): readonly Item[] {
    if (list !== this.list) [this.list, this.lists, this.seen] = [list, new Map(), 0];
    for (; this.seen < list.length; this.seen++) append(this.lists, this.keyOf(list[this.seen]), list[this.seen]);
    return this.lists.get(key) ?? [];
  }
}
