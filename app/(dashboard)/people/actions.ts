'use server';

import { ownerAction } from '@/app/owner-action';

export const invite = ownerAction('invite');
export const passwordLink = ownerAction('passwordLink');
export const setRole = ownerAction('setRole');
export const removePerson = ownerAction('removePerson');
export const createToken = ownerAction('createToken');
export const revokeToken = ownerAction('revokeToken');
