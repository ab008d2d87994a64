import { randomBytes, timingSafeEqual } from 'node:crypto';
import { digestOf } from '@/lib/core/digest';

export const randomToken = (): string => randomBytes(32).toString('base64url');

export const isSameSecret = (given: string, known: string): boolean =>
  timingSafeEqual(Buffer.from(digestOf(given)), Buffer.from(digestOf(known)));

/** A token with only an agent's rights. It ends with `token`, which cannot be worked out from it. */
export const agentTokenOf = (token: string): string => `hc_agent_${digestOf(['agent', token])}`;
