import { destination, pino } from 'pino';

/** Writes to stderr, because stdout belongs to a command's result. */
export const log = pino({ level: process.env.HEADCOUNT_LOG_LEVEL ?? 'warn' }, destination(2));
