import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { badInput, notFound } from '@/lib/core/problem';
import { storable } from '@/lib/core/text';
import { isInside } from '@/lib/workspace/disk';
import { wayFrom } from '@/lib/workspace/folder';
import { OUTPUT_LIMIT } from '@/lib/workspace/output';
import { readUpTo } from '@/lib/workspace/read-up-to';
import type { Checkout } from '@/lib/workspace/types';
import { locate } from './locate';
import type { Room } from './room';
import { startScript } from './run-script';
import { SEARCH } from './scripts';

const LONG_LINE = /^(.{400}).+/s;
const FILE_NAME = /^[^"].*?(?=:\d+:)/;
const READ_LIMIT = 2_000_000;
const QUERY_LIMIT = 10_000;

export async function search(room: Room, query: Parameters<Checkout['search']>[0]): Promise<string> {
  const { pattern, path: given = '.', glob = '', ignoreCase } = query;
  if (`${pattern}${glob}`.includes('\0') || pattern.length + glob.length > QUERY_LIMIT) {
    throw badInput(`A search takes ${QUERY_LIMIT} characters at most, and no NUL. Shorten the pattern.`);
  }
  const start = await locate(room, given, 'read');
  if (!existsSync(start)) throw notFound(`${given} does not exist. Search a folder that does.`);
  if (!isInside(room.checkout.host, start)) throw badInput(`Search ${given} with grep through bash.`);
  const within = path.relative(room.checkout.host, start) || '.';
  const { folder } = room.environment;
  const named = wayFrom(folder, within);
  const paths =
    glob && statSync(start).isDirectory() ? pathspecs(within, named, glob) : [`:(literal)${within}`];

  const args = [...(ignoreCase ? ['--ignore-case'] : []), '-e', pattern, '--', ...paths];
  const { stdout, ended } = startScript(room, SEARCH, args, { writable: false, timeoutMs: 60_000 });
  const [found, { exitCode, timedOut, stderr }] = await Promise.all([readUpTo(stdout, READ_LIMIT), ended]);
  if (timedOut) throw badInput('The search took over a minute. Narrow it with a path or a simpler pattern.');
  if (found.length === 0 && exitCode === 1) {
    return named === '.'
      ? 'No matches.'
      : 'No matches. Ignored and installed files are left out: grep those through bash.';
  }
  if (found.length === 0) throw badInput(`The search failed (${stderr}). Give a Perl-style pattern.`);

  const lines = found
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => line.replace(FILE_NAME, (file) => wayFrom(folder, file)));
  const text = storable(lines.map((line) => line.replace(LONG_LINE, '$1…')).join('\n'));
  if (text.length <= OUTPUT_LIMIT && found.length <= READ_LIMIT) return text;
  const shown = text.slice(0, OUTPUT_LIMIT).replace(/\n[^\n]*$/, '');
  return `${shown}\n[More matches are not shown. Narrow the pattern, path or glob.]`;
}

/** Git's globs have no braces, so one set of them, as in `*.{ts,tsx}`, is spelled out. */
function pathspecs(folder: string, named: string, given: string): string[] {
  const glob = given.startsWith(`${named}/`) ? `.${given.slice(named.length)}` : given;
  const [braces = '', choices = ''] = /\{([^{}]*)\}/.exec(glob) ?? [];
  const prefix = folder.replace(/[\\*?[]/g, '\\$&');
  return choices
    .split(',')
    .map((choice) => glob.replace(braces, () => choice))
    .map((plain) => `:(glob)${path.join(prefix, plain.includes('/') ? '' : '**', plain)}`);
}
