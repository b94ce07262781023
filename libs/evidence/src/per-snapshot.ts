import type { SourceSnapshot } from '@warrant/contracts';

/** Snapshots never change, so what is derived from one is kept for as long as the snapshot is. */
export function perSnapshot<T>(derive: (snapshot: SourceSnapshot) => T): (snapshot: SourceSnapshot) => T {
  const derived = new WeakMap<SourceSnapshot, T>();
  return (snapshot) => {
    const value = derived.get(snapshot) ?? derive(snapshot);
    derived.set(snapshot, value);
    return value;
  };
}
