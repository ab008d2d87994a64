'use server';

import { ownerAction } from '@/app/owner-action';

export const suggestProject = ownerAction('suggestProject');
export const checkProject = ownerAction('checkProject');
