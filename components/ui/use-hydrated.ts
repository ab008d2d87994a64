import { useSyncExternalStore } from 'react';

const neverChanges = () => () => {};

/** False on the server, and in the browser until the page's script has taken over. */
export const useHydrated = (): boolean =>
  useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
