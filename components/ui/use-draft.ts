import { useMemo, useSyncExternalStore } from 'react';

const PREFIX = 'draft:';
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  window.addEventListener('storage', listener);
  return () => {
    listeners.delete(listener);
    window.removeEventListener('storage', listener);
  };
}

/** What the owner has typed and not yet sent, kept in the browser so that a reload loses nothing. Null forgets it. */
export function useDraft<Value>(name: string): [Value | null, (value: Value | null) => void] {
  const key = PREFIX + name;
  const json = useSyncExternalStore(
    subscribe,
    () => localStorage.getItem(key),
    () => null,
  );
  function set(value: Value | null) {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    for (const listener of listeners) listener();
  }
  return [useMemo(() => JSON.parse(json ?? 'null'), [json]), set];
}
