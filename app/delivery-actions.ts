'use server';

import { ownerAction } from './owner-action';

export const cardDiff = ownerAction('cardDiff');
export const publish = ownerAction('publish');
export const sendBack = ownerAction('sendBack');
export const checkout = ownerAction('checkout');
export const handBack = ownerAction('handBack');
export const offerDeploy = ownerAction('offerDeploy');
