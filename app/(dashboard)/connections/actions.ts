'use server';

import { ownerAction } from '@/app/owner-action';

export const setWebhook = ownerAction('setWebhook');
export const removeWebhook = ownerAction('removeWebhook');
export const addMcpServer = ownerAction('addMcpServer');
export const markToolSafe = ownerAction('markToolSafe');
export const removeMcpServer = ownerAction('removeMcpServer');
