import { notFound } from 'next/navigation';
import type { ActionResult } from '@/components/ui/use-action';
import { isProblem } from '@/lib/core/problem';
import type { CommandName, Input, Results } from '@/lib/owner/api';
import { requireOwner } from '@/lib/server/session';

/** Next hides a thrown error's message from the browser, so a Problem travels as a value. */
export async function attempt<Value>(work: () => Promise<Value>): Promise<ActionResult<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    if (isProblem(error)) return { ok: false, error: error.message };
    throw error;
  }
}

/** A server action that runs one owner command for the signed-in owner. */
export const ownerAction =
  <Name extends CommandName>(name: Name) =>
  async (input: Input<Name>): Promise<ActionResult<Results[Name]>> => {
    const owner = await requireOwner();
    return attempt(() => owner[name](input));
  };

/** For a page's query: an unknown id shows the not-found page. */
export function orNotFound(error: unknown): never {
  if (isProblem(error) && error.kind === 'not-found') notFound();
  throw error;
}
