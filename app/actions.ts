'use server';

import { requireOwner } from '@/lib/server/session';
import { ownerAction } from './owner-action';

export const setKey = ownerAction('setKey');
export const saveModel = ownerAction('saveModel');
export const removeModel = ownerAction('removeModel');
export const setCareValues = ownerAction('setCareValues');

export const saveProject = ownerAction('saveProject');
export const removeProject = ownerAction('removeProject');

export const estimate = ownerAction('estimate');
export const submit = ownerAction('submit');
export const startDemo = ownerAction('startDemo');

export const transcript = ownerAction('transcript');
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
