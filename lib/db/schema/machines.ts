import { bigserial, customType, index, pgTable, text } from 'drizzle-orm/pg-core';
import { exactJson, moment } from '@/lib/db/columns';

const bytes = customType<{ data: Buffer }>({ dataType: () => 'bytea' });

/** The data folders that share this database. */
export const machines = pgTable('machines', {
  id: text().primaryKey(),
  seenAt: moment().notNull(),
});

export interface Label {
  /** By name, the refs that the pack completes. */
  refs: Record<string, string>;
  shallow: string;
  /** The parcel is no pack, but the Git LFS object of this name. */
  lfs?: string;
  /** The owner's git is not set up for Git LFS. */
  isLfsOff?: boolean;
}

/** Git packs, in order and cut into pieces. The last piece of each has its label. */
export const parcels = pgTable(
  'parcels',
  {
    seq: bigserial({ mode: 'number' }).primaryKey(),
    teamId: text().notNull(),
    piece: bytes().notNull(),
    label: exactJson<Label>(),
  },
  (parcel) => [index().on(parcel.teamId, parcel.seq)],
);
