import { mix } from './hash';

/**
 * Remembers what was made for some number of keys. When full it forgets one at random: forgetting
 * the oldest would lose every one, were one key too many asked for in turn.
 */
export function boundedCache<Value>(capacity: number): (key: string, make: () => Value) => Value {
  const values = new Map<string, Value>();
  const keys: string[] = [];
  let made = 0;
  return (key, make) => {
    if (values.has(key)) return values.get(key)!;
    const value = make();
    const place = keys.length < capacity ? keys.length : (mix(++made, 0) >>> 0) % capacity;
    values.delete(keys[place]);
    values.set((keys[place] = key), value);
    return value;
  };
}

/** Remembers what was made for each object, for as long as that lives. */
export function perObject<Key extends object, Value, Rest extends unknown[] = []>(
  make: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const values = new WeakMap<Key, Value>();
  return (key, ...rest) => {
    if (!values.has(key)) values.set(key, make(key, ...rest));
    return values.get(key)!;
  };
}
