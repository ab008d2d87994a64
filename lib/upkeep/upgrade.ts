import path from 'node:path';
import { openDatabase } from '@/lib/db/open';
import { migrateTo, SCHEMA_VERSION } from '@/lib/db/version';
import { removeTree } from '@/lib/workspace/disk';
import type { Manifest, Stage } from './archive';
import { dumpTables, loadTables } from './rows';

/**
 * Rewrites the stage's tables as this version would have backed them up. They go through the very migrations
 * that an upgrade in place runs, but in a scratch database, so the installation sees nothing of a failure.
 */
export async function upgradeBackup(stage: Stage, manifest: Manifest): Promise<Manifest> {
  if (manifest.schema === SCHEMA_VERSION) return manifest;
  const folder = path.join(stage.dir, 'database');
  const { db, close } = await openDatabase({ folder }, manifest.schema);
  try {
    await db.transaction((tx) => loadTables(tx, manifest, stage.tables));
    await removeTree(stage.tables);
    await migrateTo(db, SCHEMA_VERSION);
    const rows = await db.transaction((tx) => dumpTables(tx, stage.tables));
    return { ...manifest, schema: SCHEMA_VERSION, rows };
  } finally {
    await close();
    await removeTree(folder);
  }
}
