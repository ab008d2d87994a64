'use server';

import { ownerAction } from '@/app/owner-action';

export const findTasks = ownerAction('findTasks');
export const followSearch = ownerAction('followSearch');
export const stopSearch = ownerAction('stopSearch');
export const editTask = ownerAction('editTask');
export const calibrate = ownerAction('calibrate');
