import { chmod, readFile, stat, utimes, writeFile } from 'node:fs/promises';
import { Transform } from 'node:stream';
import { execa } from 'execa';
import { refused } from '@/lib/core/problem';
import { splitAtNul } from '@/lib/workspace/git';
import type { Environment } from '@/lib/workspace/types';

/** The part of a secret's base64 that is the same whatever stands around it, as in `user:secret`. */
function inBase64(secret: Buffer, offset: number): string {
  const whole = secret.subarray(offset, secret.length - ((secret.length - offset) % 3));
  return whole.toString('base64');
}

/** Each credential as tools write it down: plain, in a URL, in JSON, or in a Basic header. */
export function spellings({ credentials = {} }: Environment): Buffer[] {
  const all = Object.values(credentials).flatMap((secret) => [
    secret,
    encodeURIComponent(secret.toWellFormed()),
    JSON.stringify(secret).slice(1, -1),
    ...[0, 1, 2].map((offset) => inBase64(Buffer.from(secret), offset)),
  ]);
  return [...new Set(all)].map((spelling) => Buffer.from(spelling));
}

/** In place and at the same length, so that a binary file keeps its layout. */
function blank(bytes: Buffer, secrets: Buffer[]): Buffer {
  for (const secret of secrets) {
    for (let at = bytes.indexOf(secret); at >= 0; at = bytes.indexOf(secret, at + 1)) {
      bytes.fill('*', at, at + secret.length);
    }
  }
  return bytes;
}

/** Holds back the end of each chunk, where half a secret may be. */
export function blanking(secrets: Buffer[]): Transform {
  const longest = Math.max(0, ...secrets.map((secret) => secret.length));
  let held: Buffer = Buffer.alloc(0);
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      const bytes = blank(Buffer.concat([held, chunk]), secrets);
      const cut = Math.max(0, bytes.length - longest);
      held = bytes.subarray(cut);
      done(null, bytes.subarray(0, cut));
    },
    flush: (done) => done(null, held),
  });
}

/** Blanks the secrets in every file under `dir`, where nothing may be running. No link is followed. */
export async function blankFiles(dir: string, secrets: Buffer[]): Promise<void> {
  if (secrets.length === 0) return;
  const longestLine = (secret: Buffer) =>
    secret
      .toString()
      .split('\n')
      .reduce((a, b) => (b.length > a.length ? b : a));
  const { stdout, stderr, exitCode } = await execa('grep', ['-rlF', '--null', '-f', '-', dir], {
    input: secrets.map(longestLine).join('\n'),
    env: { LC_ALL: 'C' },
    reject: false,
  });
  if (exitCode !== 0 && exitCode !== 1) {
    throw refused(`What set-up made could not be searched for credentials. Make it readable: ${stderr}`);
  }
  for (const file of splitAtNul(stdout)) {
    const { mode, atime, mtime } = await stat(file);
    const bytes = blank(await readFile(file), secrets);
    await chmod(file, mode | 0o200);
    await writeFile(file, bytes);
    await Promise.all([chmod(file, mode), utimes(file, atime, mtime)]);
  }
}
