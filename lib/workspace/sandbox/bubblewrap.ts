import { existsSync } from 'node:fs';
import { mkdir, mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { removeTree, writeAtomically } from '@/lib/workspace/disk';
import type { Confinement, Unavailable } from './confinement';
import { NODE, nodeMounts, programMounts, readOnly, SYSTEM_PATH, settingMounts } from './mounts';
import { noReserving } from './no-reserving';
import { BUILT_IN, MOUNTED_FIRST, type Overlays } from './overlays';

/** Root appears as an ordinary user, because Postgres and others refuse to run as root. */
const UID = String(process.getuid?.() || 1000);
const GID = String(process.getgid?.() || 1000);

const ISOLATION = [
  ...['--unshare-all', '--unshare-user', '--uid', UID, '--gid', GID, '--cap-drop', 'ALL'],
  ...['--die-with-parent', '--new-session', '--hostname', 'sandbox', '--dev', '/dev', '--proc', '/proc'],
];

/** Node gives a child sockets, on which `> /dev/stderr` fails. Takes a seccomp filter's file, and then a program. */
const THROUGH_A_PIPE = ['/bin/bash', '--norc', '-o', 'pipefail', '-c', '"$@" 9<"$0" | /bin/cat'] as const;

/** Installed is not the same as working, so this tries it. `dir` is a folder for its own files. */
export async function openBubblewrap(dir: string): Promise<Confinement | Unavailable> {
  const program = (process.env.PATH ?? '')
    .split(':')
    .map((folder) => path.resolve(folder, 'bwrap'))
    .find(existsSync);
  if (!program) {
    return {
      cause: 'bubblewrap is not installed.',
      cure: 'Install it (`apt install bubblewrap`) and restart.',
    };
  }
  const filter = path.join(dir, 'seccomp');
  await writeAtomically(filter, noReserving());
  const base = [...ISOLATION, ...programMounts()];
  const extras = [...settingMounts(), ...(await inventAccounts(dir)), ...nodeMounts(NODE)];
  const probe = (mounts: string[], script: string, before: string[] = []) =>
    execa('/usr/bin/env', [...before, program, ...base, ...mounts, '/bin/sh', '-c', script], {
      env: { PATH: SYSTEM_PATH },
      extendEnv: false,
      reject: false,
      timeout: 20_000,
    });

  async function works(overlays: Overlays): Promise<boolean> {
    const trial = await mkdtemp(path.join(dir, 'trial-'));
    const [host, shared, work] = [`${trial}/own`, `${trial}/shared`, `${trial}/work`];
    for (const folder of [host, `${shared}/folder`, work]) await mkdir(folder, { recursive: true });
    const mount = { host, inside: '/trial', writable: true, over: { shared: [shared], work } };
    const script = 'rmdir /trial/folder && mkdir /trial/folder';
    const { failed } = await probe(overlays.arguments(mount), script, overlays.before([mount]));
    await removeTree(trial);
    return !failed;
  }

  const [plain, areBuiltIn] = await Promise.all([probe(extras, 'git version'), works(BUILT_IN)]);
  if (plain.failed) {
    return {
      cause: `bubblewrap is installed but does not work: ${plain.stderr || `exit status ${plain.exitCode}`}`,
      cure: 'Allow it to make user namespaces (see docs/sandbox.md) and restart.',
    };
  }
  const overlays = areBuiltIn ? BUILT_IN : MOUNTED_FIRST;
  const wrap: Confinement['wrap'] = ({ argv, mounts, programsOnly }, hidden) => {
    const args = [
      ...base,
      ...hidden.flatMap((folder) => ['--tmpfs', folder]),
      ...mounts.flatMap(overlays.arguments),
      // After the rest, which could otherwise cover a Node installed under /tmp or a hidden folder.
      ...(programsOnly ? [] : [...extras, '--seccomp', '9']),
      ...['/', '/dev', ...hidden].flatMap((folder) => ['--remount-ro', folder]),
      ...['--chdir', mounts[0].inside, '--', ...argv],
    ];
    const [first = program, ...rest] = [
      ...(programsOnly ? [] : [...THROUGH_A_PIPE, filter]),
      ...overlays.before(mounts),
      program,
    ];
    return [first, ...rest, ...args];
  };
  return { namespaces: true, overlays: areBuiltIn || (await works(overlays)), wrap };
}

/** Programs look up their user and `localhost`; the host's own lists are none of their business. */
async function inventAccounts(dir: string): Promise<string[]> {
  const files = Object.entries({
    passwd: `agent:x:${UID}:${GID}::/headcount/home:/bin/bash\n`,
    group: `agent:x:${GID}:\n`,
    hosts: '127.0.0.1 localhost sandbox\n::1 localhost\n',
  });
  for (const [name, content] of files) await writeAtomically(path.join(dir, name), content);
  return files.flatMap(([name]) => readOnly(path.join(dir, name), `/etc/${name}`));
}
