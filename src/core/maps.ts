interface Store<Key, Value> {
  get: (key: Key) => Value | undefined;
  set: (key: Key, value: Value) => unknown;
}

/** What a Map or WeakMap holds for the key. The first time, it is made and kept. */
export function getOrCreate<Key, Value>(
  map: Store<Key, Value>,
  key: Key,
  make: (key: Key) => NoInfer<Value>,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make(key)));
  return value;
}

/** Adds to the list that is kept under the key. */
export function addTo<Key, Item>(map: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = map.get(key);
  if (list) list.push(item);
  else map.set(key, [item]);
}
