import { chmod, cp, lstat, mkdir, mkdtemp, readFile, realpath, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { quote } from 'shell-quote';
import { z } from 'zod';
import { packagePath } from '@/lib/core/package-path';
import { storable } from '@/lib/core/text';
import type { TestResult } from '@/lib/verify/types';
import type { Room } from '@/lib/workspace/checkout/room';
import { isInside } from '@/lib/workspace/disk';
import { NODE } from '@/lib/workspace/sandbox/mounts';

const HOOKS = packagePath('lib/verify/runners/hooks');
/** Programs that hooks/shim.sh stands in front of, where they are installed. */
const SHIMMED = ['go', 'cargo', 'node', 'python', 'python3', 'pytest', 'uv', 'poetry'];
/** Node's coverage leaves out what lies under this name, so the hooks cannot move it past a threshold. */
const FOLDER = 'node_modules';
const RECORDS_LIMIT = 200_000_000;
const FAILURE_LIMIT = 1000;

/** A line of the file that hooks write. It replaces any earlier one with its id. */
const recordSchema = z.object({
  id: z.string(),
  status: z.enum(['pass', 'fail', 'skip', 'flaky', 'absent']),
  /** A full path, as the command knows it. */
  file: z.string().nullish(),
  titles: z.array(z.string()).default([]),
  failure: z.string().nullish(),
  whole: z.boolean().optional(),
});

/** Copies the hooks to a new folder in the room's /tmp. A command that follows `prefix` runs with them. */
export async function placeHooks(room: Room) {
  // Hidden, so that it outlasts a command that starts with `rm -r /tmp/*`.
  const dir = await mkdtemp(path.join(room.tmp.host, '.headcount-'));
  const hooks = path.join(dir, FOLDER);
  await cp(HOOKS, hooks, { recursive: true });
  await chmod(path.join(hooks, 'shim.sh'), 0o755);
  await symlink(NODE, path.join(hooks, 'own-node'));
  for (const program of SHIMMED) {
    await mkdir(path.join(hooks, 'bin', program), { recursive: true });
    await symlink('../../shim.sh', path.join(hooks, 'bin', program, program));
  }
  const startMark = path.join(room.dir, 'started');
  await writeFile(startMark, dir);
  const inside = path.join(await realPathOf(room, 'tmp'), path.basename(dir), FOLDER);
  return { dir, startMark, prefix: `${quote(['.', `${inside}/start.sh`, inside])}; ` };
}

/** The tests that the hooks in `dir` recorded. */
export async function readRecords(room: Room, dir: string): Promise<TestResult[]> {
  const records = new Map<string, z.infer<typeof recordSchema>>();
  for (const line of (await recordsText(dir)).split('\n')) {
    const { data } = recordSchema.safeParse(parseJson(line));
    if (data) records.set(data.id, data);
  }
  const top = await realPathOf(room, 'checkout');
  const plain = (text: string) =>
    storable(stripVTControlCharacters(text).replaceAll(`file://${top}/`, '').replaceAll(`${top}/`, ''));
  return [...records.values()].flatMap(({ status, file: full, titles, failure, whole }) => {
    if (status === 'absent') return [];
    const file = full && isInside(top, full) ? storable(path.relative(top, full)) : '';
    const name = [file, ...titles.map(plain)].filter(Boolean).join(' › ') || path.basename(full ?? '');
    return {
      name,
      status,
      ...(file && { file }),
      ...(status === 'fail' &&
        failure && { failure: storable(plain(failure).trim().slice(0, FAILURE_LIMIT)) }),
      ...(whole && { whole }),
    };
  });
}

/** Runners resolve links in the paths that they report. */
async function realPathOf(room: Room, mount: 'tmp' | 'checkout'): Promise<string> {
  const known = room.sandbox.pathOf(room[mount]);
  return known === room[mount].host ? realpath(known) : known;
}

/** The command could have put a link or a pipe in place of either. Nothing runs in the room now. */
async function recordsText(dir: string): Promise<string> {
  const file = path.join(dir, 'records');
  const [folder, records] = await Promise.all([dir, file].map((name) => lstat(name).catch(() => null)));
  const isSound = folder?.isDirectory() && records?.isFile() && records.size <= RECORDS_LIMIT;
  return isSound ? readFile(file, 'utf8').catch(() => '') : '';
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}
