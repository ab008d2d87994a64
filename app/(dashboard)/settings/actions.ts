'use server';

import { ownerAction } from '@/app/owner-action';

export const setCrewRouting = ownerAction('setCrewRouting');
