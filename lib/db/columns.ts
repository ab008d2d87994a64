import { bigint, customType, timestamp } from 'drizzle-orm/pg-core';
import { storable } from '@/lib/core/text';

/** Text from a person, a model or a command, which may hold anything. */
export const prose = customType<{ data: string }>({ dataType: () => 'text', toDriver: storable });

/** JSON kept as text: `jsonb` reorders keys, which breaks thinking signatures, and rejects NUL. */
export const exactJson = <T>() =>
  customType<{ data: T; driverData: string }>({
    dataType: () => 'text',
    toDriver: (value) => JSON.stringify(value),
    fromDriver: (text) => JSON.parse(text),
  })();

export const money = () => bigint({ mode: 'number' });
export const moment = () => timestamp({ withTimezone: true });
export const createdAt = () => moment().notNull().defaultNow();
