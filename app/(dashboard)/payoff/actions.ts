'use server';

import { ownerAction } from '@/app/owner-action';

export const replayPayoff = ownerAction('replayPayoff');
