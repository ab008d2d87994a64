import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { randomToken } from '@/lib/owner/access/secret';

// One private file for each secret that belongs to this machine. A reader never sees half of one.

type SecretName = 'cli-token' | 'login';

const fileOf = (home: string, name: string) => path.join(home, 'secrets', name);

export const readSecret = (home: string, name: SecretName): string | null =>
  existsSync(fileOf(home, name)) ? readFileSync(fileOf(home, name), 'utf8') : null;

export const removeSecret = (home: string, name: SecretName): void =>
  rmSync(fileOf(home, name), { force: true });

export function writeSecret(home: string, name: SecretName, value: string, move = renameSync): void {
  const draft = fileOf(home, `.${randomToken()}`);
  mkdirSync(path.dirname(draft), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, value, { mode: 0o600, flush: true });
    move(draft, fileOf(home, name));
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The data folder's own token, made on first use. Of processes that race to make it, all get the winner's. */
export function localToken(home: string): string {
  const token = readSecret(home, 'cli-token');
  if (token !== null) return token;
  try {
    writeSecret(home, 'cli-token', randomToken(), linkSync);
  } catch (error) {
    if (readSecret(home, 'cli-token') === null) throw error;
  }
  return localToken(home);
}
