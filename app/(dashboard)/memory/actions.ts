'use server';

import { ownerAction } from '@/app/owner-action';

export const addFact = ownerAction('addFact');
export const editFact = ownerAction('editFact');
export const forgetFact = ownerAction('forgetFact');
export const factHistory = ownerAction('factHistory');
export const answerCorrection = ownerAction('answerCorrection');
