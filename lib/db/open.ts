import type { Database } from './db';

/** Opens and migrates the database, loading only the driver that it needs. */
export async function openDatabase(where: { folder: string } | { url: string }): Promise<Database> {
  if ('url' in where) return (await import('./remote')).openRemote(where.url);
  return (await import('./embedded')).openEmbedded(where.folder);
}
