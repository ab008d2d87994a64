'use server';

import { cookies } from 'next/headers';
import { THEME_COOKIE, type Theme, themeSchema } from '@/components/shell/theme';
import type { ActionResult } from '@/components/ui/use-action';
import { requireOwner } from '@/lib/server/session';
import { ownerAction } from './owner-action';

export const setKey = ownerAction('setKey');
export const saveModel = ownerAction('saveModel');
export const removeModel = ownerAction('removeModel');
export const setCareValues = ownerAction('setCareValues');
export const setSearch = ownerAction('setSearch');

export const saveProject = ownerAction('saveProject');
export const removeProject = ownerAction('removeProject');

export const estimate = ownerAction('estimate');
export const submit = ownerAction('submit');
export const startDemo = ownerAction('startDemo');

export const transcript = ownerAction('transcript');
export const timeline = ownerAction('timeline');
export const search = ownerAction('search');
export const diff = ownerAction('diff');
export const closingReport = ownerAction('closingReport');

export const approve = ownerAction('approve');
export const deny = ownerAction('deny');
export const replan = ownerAction('replan');

export const send = ownerAction('send');
export const stop = ownerAction('stop');
export const wrapUp = ownerAction('wrapUp');
export const resume = ownerAction('resume');
export const verdict = ownerAction('verdict');
export const offerMerge = ownerAction('offerMerge');
export const setHires = ownerAction('setHires');

export async function countOpenCards(): Promise<number> {
  const owner = await requireOwner();
  return (await owner.cards({})).length;
}

const A_YEAR = 365 * 24 * 60 * 60;

export async function saveTheme(theme: Theme): Promise<ActionResult<null>> {
  await requireOwner();
  (await cookies()).set(THEME_COOKIE, themeSchema.parse(theme), { maxAge: A_YEAR, sameSite: 'lax' });
  return { ok: true, value: null };
}
