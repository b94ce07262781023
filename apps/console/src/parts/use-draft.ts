import { useState } from 'react';

const drafts = new Map<string, unknown>();

/** State that outlives its component, so that neither a change of page nor a passed deadline costs someone's edits. */
export function useDraft<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState((drafts.get(key) as Value | undefined) ?? initial);
  return [
    value,
    (next) => {
      drafts.set(key, next);
      setValue(next);
    },
  ];
}

export const forgetDrafts = (): void => drafts.clear();
