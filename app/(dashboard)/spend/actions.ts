'use server';

import { ownerAction } from '@/app/owner-action';

export const setCaps = ownerAction('setCaps');
