import { useEffect, useEffectEvent, useState } from 'react';
import { type ActionResult, settle } from './use-action';

/**
 * Reads from the server, and again once `key` has changed and then rested for `debounceMs`.
 * The last answer stands meanwhile, and a late one never replaces a newer one.
 */
export function useQuery<Value>(key: string, query: () => Promise<ActionResult<Value>>, debounceMs = 0) {
  const [answer, setAnswer] = useState<{ key: string; result: ActionResult<Value> }>();
  const ask = useEffectEvent(query);

  useEffect(() => {
    let current = true;
    const timer = setTimeout(async () => {
      const result = await settle(ask());
      if (current) setAnswer({ key, result });
    }, debounceMs);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [key, debounceMs]);

  return { result: answer?.result, stale: answer?.key !== key };
}
