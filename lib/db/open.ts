import path from 'node:path';
import type { Database } from './db';
import { SCHEMA_VERSION } from './version';

type Where = { folder: string } | { url: string };

/** Where an installation keeps its rows. */
export const databaseOf = ({ home, databaseUrl }: { home: string; databaseUrl?: string }): Where =>
  databaseUrl ? { url: databaseUrl } : { folder: path.join(home, 'database') };

/** Opens the database and migrates it as far as `version`, loading only the driver that it needs. */
export async function openDatabase(where: Where, version = SCHEMA_VERSION): Promise<Database> {
  if ('url' in where) return (await import('./remote')).openRemote(where.url, version);
  return (await import('./embedded')).openEmbedded(where.folder, version);
}
