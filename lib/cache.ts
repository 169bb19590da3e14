/** Remembers what was made for the keys most recently asked for, and forgets the rest. */
export function boundedCache<Value>(capacity: number): (key: string, make: () => Value) => Value {
  const values = new Map<string, Value>();
  let newest: string | undefined;
  return (key, make) => {
    const value = values.has(key) ? values.get(key)! : make();
    if (key === newest) return value;
    // A Map keeps the order of insertion, so the first key is the one longest unused.
    values.delete(key);
    values.set((newest = key), value);
    if (values.size > capacity) values.delete(values.keys().next().value!);
    return value;
  };
}
