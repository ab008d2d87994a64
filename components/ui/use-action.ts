import { unstable_rethrow } from 'next/navigation';
import { useState, useTransition } from 'react';

export type ActionResult<Value> = { ok: true; value: Value } | { ok: false; error: string };

const UNREACHABLE = 'Headcount did not answer. Check that it is running, and its log, then try again.';

/** Turns a lost connection or a fault in the server into a result like any other. */
export async function settle<Value>(call: Promise<ActionResult<Value>>): Promise<ActionResult<Value>> {
  try {
    return await call;
  } catch (error) {
    unstable_rethrow(error);
    return { ok: false, error: UNREACHABLE };
  }
}

/** Runs server actions, and keeps whether one is pending and why the last one failed. */
export function useAction() {
  const [pending, startTransition] = useTransition();
  const [error, setError] = useState<string | null>(null);

  function run<Value>(action: () => Promise<ActionResult<Value>>, onDone?: (value: Value) => void) {
    setError(null);
    startTransition(async () => {
      const result = await settle(action());
      if (result.ok) startTransition(() => onDone?.(result.value));
      else setError(result.error);
    });
  }

  return { run, pending, error };
}
