import path from 'node:path';
import type { Database } from './db';

type Where = { folder: string } | { url: string };

/** Where an installation keeps its rows. */
export const databaseOf = ({ home, databaseUrl }: { home: string; databaseUrl?: string }): Where =>
  databaseUrl ? { url: databaseUrl } : { folder: path.join(home, 'database') };

/** Opens and migrates the database, loading only the driver that it needs. */
export async function openDatabase(where: Where): Promise<Database> {
  if ('url' in where) return (await import('./remote')).openRemote(where.url);
  return (await import('./embedded')).openEmbedded(where.folder);
}
