import { createHash } from 'node:crypto';

/** Names a JSON value by its content. */
export const digestOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex');
