import { eq } from 'drizzle-orm';
import { rootMessageOf } from '@/lib/core/problem';
import type { Care } from '@/lib/core/words';
import type { Db } from '@/lib/db/db';
import { settings } from '@/lib/db/schema/settings';
import { DEFAULT_CATALOG } from '@/lib/model/catalog';
import type { Model } from '@/lib/model/types';
import { DEFAULT_CARE_VALUES } from '@/lib/planner/care';
import type { SearchService } from '@/lib/supervisor/services';

export interface Settings {
  apiKey: string | null;
  catalog: Model[];
  /** By the address of the server, so that a key goes nowhere else when a model is moved. */
  serverKeys: Record<string, string>;
  careValues: Record<Care, number>;
  search: SearchService | null;
}

const NAME = 'owner';
export const DEFAULT_SETTINGS: Settings = {
  apiKey: null,
  catalog: DEFAULT_CATALOG,
  serverKeys: {},
  careValues: DEFAULT_CARE_VALUES,
  search: null,
};

// Only what the owner has changed is stored, so the rest follows the defaults of each release.
const changedIn = (rows: { value: unknown }[]) => rows[0]?.value as Partial<Settings> | undefined;
const select = (db: Db) => db.select().from(settings).where(eq(settings.name, NAME));

export const readSettings = async (db: Db): Promise<Settings> => ({
  ...DEFAULT_SETTINGS,
  ...changedIn(await select(db)),
});

export async function editSettings(db: Db, edit: (current: Settings) => Partial<Settings>): Promise<void> {
  await db.transaction(async (tx) => {
    await tx.insert(settings).values({ name: NAME, value: {} }).onConflictDoNothing();
    const changed = changedIn(await select(tx).for('update'));
    const value = { ...changed, ...edit({ ...DEFAULT_SETTINGS, ...changed }) };
    await tx
      .update(settings)
      .set({ value })
      .where(eq(settings.name, NAME))
      .catch((error) => {
        // The query's own error would quote the keys.
        throw new Error(`Could not save the settings: ${rootMessageOf(error)}`);
      });
  });
}
