/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The groups of items that agree on every key. Several times quicker than joining the keys into a string. */
export function splitBy<Item>(items: Item[], ...keysOf: ((item: Item) => unknown)[]): Item[][] {
  let groups = [items];
  for (const keyOf of keysOf) {
    const parts: Item[][] = [];
    for (const group of groups) {
      if (group.length === 1) parts.push(group);
      else for (const part of groupBy(group, keyOf).values()) parts.push(part);
    }
    groups = parts;
  }
  return groups;
}
