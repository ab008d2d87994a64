'use server';

import { ownerAction } from '@/app/owner-action';

export const setAllowance = ownerAction('setAllowance');
export const queue = ownerAction('queue');
export const unqueue = ownerAction('unqueue');
