// Postgres takes seconds and 700 MB to make a database in WebAssembly, so the build makes it, once.
import { mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { create } from 'tar';

export async function packBlankDatabase(file) {
  const folder = mkdtempSync(path.join(tmpdir(), 'headcount-blank-'));
  const pglite = await PGlite.create(folder);
  // They are two thirds of the files, and serve only to make more databases.
  for (const template of ['template0', 'template1']) {
    await pglite.exec(`alter database ${template} is_template false`);
    await pglite.exec(`drop database ${template}`);
  }
  await pglite.close();
  const draft = `${file}.${process.pid}`;
  await create({ file: draft, cwd: folder, gzip: true, portable: true }, ['.']);
  renameSync(draft, file);
  rmSync(folder, { recursive: true });
}
