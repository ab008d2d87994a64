'use server';

import { cookies } from 'next/headers';
import { THEME_COOKIE, type Theme, themeSchema } from '@/components/shell/theme';
import type { ActionResult } from '@/components/ui/use-action';
import { requireOwner } from '@/lib/server/session';
import { ownerAction } from './owner-action';

// Needs and cards
export const estimate = ownerAction('estimate');
export const submit = ownerAction('submit');
export const startDemo = ownerAction('startDemo');
export const approve = ownerAction('approve');
export const deny = ownerAction('deny');
export const replan = ownerAction('replan');

// Reading a run
export const transcript = ownerAction('transcript');
export const timeline = ownerAction('timeline');
export const search = ownerAction('search');
export const diff = ownerAction('diff');
export const cardDiff = ownerAction('cardDiff');
export const undelivered = ownerAction('undelivered');
export const closingReport = ownerAction('closingReport');

// Steering a run
export const send = ownerAction('send');
export const stop = ownerAction('stop');
export const wrapUp = ownerAction('wrapUp');
export const resume = ownerAction('resume');
export const verdict = ownerAction('verdict');
export const setHires = ownerAction('setHires');

// Delivery
export const offerMerge = ownerAction('offerMerge');
export const publish = ownerAction('publish');
export const sendBack = ownerAction('sendBack');
export const checkout = ownerAction('checkout');
export const handBack = ownerAction('handBack');
export const offerDeploy = ownerAction('offerDeploy');

// Projects and their memory
export const suggestProject = ownerAction('suggestProject');
export const saveProject = ownerAction('saveProject');
export const checkProject = ownerAction('checkProject');
export const removeProject = ownerAction('removeProject');
export const addFact = ownerAction('addFact');
export const editFact = ownerAction('editFact');
export const forgetFact = ownerAction('forgetFact');
export const factHistory = ownerAction('factHistory');
export const answerCorrection = ownerAction('answerCorrection');

// Evidence
export const calibration = ownerAction('calibration');
export const findTasks = ownerAction('findTasks');
export const followSearch = ownerAction('followSearch');
export const stopSearch = ownerAction('stopSearch');
export const editTask = ownerAction('editTask');
export const calibrate = ownerAction('calibrate');
export const replayPayoff = ownerAction('replayPayoff');

// Unattended work
export const setCaps = ownerAction('setCaps');
export const setAllowance = ownerAction('setAllowance');
export const queue = ownerAction('queue');
export const unqueue = ownerAction('unqueue');
export const setWebhook = ownerAction('setWebhook');
export const removeWebhook = ownerAction('removeWebhook');
export const addMcpServer = ownerAction('addMcpServer');
export const markToolSafe = ownerAction('markToolSafe');
export const removeMcpServer = ownerAction('removeMcpServer');

// People
export const invite = ownerAction('invite');
export const passwordLink = ownerAction('passwordLink');
export const setRole = ownerAction('setRole');
export const removePerson = ownerAction('removePerson');
export const createToken = ownerAction('createToken');
export const revokeToken = ownerAction('revokeToken');

// Settings
export const setKey = ownerAction('setKey');
export const saveModel = ownerAction('saveModel');
export const removeModel = ownerAction('removeModel');
export const setCareValues = ownerAction('setCareValues');
export const setCrewRouting = ownerAction('setCrewRouting');
export const setSearch = ownerAction('setSearch');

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
