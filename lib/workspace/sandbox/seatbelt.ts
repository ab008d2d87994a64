import { realpathSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import type { Confinement, Job, Unavailable } from './confinement';
import { NODE, nodeParts, SYSTEM_PATH } from './mounts';

const PROGRAM = '/usr/bin/sandbox-exec';

/** Not all of /System, since /System/Volumes/Data leads to everyone's files. */
const PROGRAMS = [
  ...['/usr', '/bin', '/sbin', '/opt/homebrew', '/System/Library', '/System/Cryptexes'],
  ...['/System/Volumes/Preboot/Cryptexes', '/Library/Apple', '/Library/Java', '/Library/Frameworks'],
  ...['/Library/Developer/CommandLineTools', '/Applications/Xcode.app'],
  ...['/private/etc/ssl', '/private/var/db/timezone', '/private/var/db/dyld', '/private/var/select'],
];
const SETTINGS = ['/', ...['hosts', 'services', 'protocols'].map((name) => `/private/etc/${name}`)];
const DEVICES = ['null', 'zero', 'random', 'urandom', 'dtracehelper'].map((name) => `/dev/${name}`);

const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`;
const under = (folders: string[]) => folders.map((folder) => `(subpath ${quoted(folder)})`).join(' ');
const exactly = (files: string[]) => files.map((file) => `(literal ${quoted(file)})`).join(' ');

/** The macOS sandbox's rules for one job. Of two rules that match, the later wins. */
export function seatbeltProfile(
  { mounts, ports = [] }: Pick<Job, 'mounts' | 'ports'>,
  hidden: string[],
): string {
  const writable = mounts.filter((mount) => mount.writable).map(({ host }) => host);
  return [
    '(version 1)',
    '(deny default)',
    '(allow process-exec process-fork file-read-metadata ipc-posix-sem ipc-posix-shm ipc-sysv-shm ipc-sysv-sem)',
    '(allow signal process-info* (target same-sandbox))',
    // By name, because kern.procargs2 would give away other processes' environments.
    '(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.")',
    '  (sysctl-name-regex #"^kern\\.(os.*|version|hostname|argmax|max.*|ngroups|usrstack64|boottime)$"))',
    '(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))',
    `(allow file-read* file-write-data file-ioctl ${exactly(DEVICES)} ${under(['/dev/fd'])})`,
    `(allow file-read* ${under(PROGRAMS)} ${exactly(SETTINGS)})`,
    ...hidden.map((folder) => `(deny file-read* ${under([folder])})`),
    `(allow file-read* ${under([...nodeParts(NODE), ...mounts.map(({ host }) => host)])})`,
    '(allow system-socket (socket-domain AF_UNIX))',
    ...writable.flatMap((folder) => [
      `(allow file-write* ${under([folder])})`,
      // The folder itself stays, or a link could take its place.
      `(deny file-write-unlink ${exactly([folder])})`,
      `(allow network-bind network-inbound (local unix-socket ${under([folder])}))`,
      `(allow network-outbound (remote unix-socket ${under([folder])}))`,
    ]),
    ...ports.map((port) => `(allow network-outbound (remote ip "localhost:${port}"))`),
    ...(ports.includes('*') ? ['(allow network-bind network-inbound (local ip "localhost:*"))'] : []),
  ].join('\n');
}

export async function openSeatbelt(dir: string): Promise<Confinement | Unavailable> {
  const profile = seatbeltProfile({ mounts: [{ host: dir, inside: dir }] }, []);
  const probe = await execa(PROGRAM, ['-p', profile, '/bin/sh', '-c', 'git version && node --version'], {
    cwd: dir,
    env: { PATH: `${path.dirname(NODE)}:${SYSTEM_PATH}`, HOME: dir, GIT_CONFIG_NOSYSTEM: '1' },
    extendEnv: false,
    reject: false,
    timeout: 20_000,
  });
  if (probe.failed) {
    return {
      cause: `sandbox-exec could not run git and Node: ${probe.stderr || probe.shortMessage}`,
      cure: 'Run `xcode-select --install` and restart, or run Headcount in a Linux virtual machine.',
    };
  }
  return {
    namespaces: false,
    overlays: false,
    wrap(job, hidden) {
      // Rules are matched against real paths.
      const [first, ...rest] = job.mounts;
      const real = rest.map((mount) => ({ ...mount, host: realpathSync(mount.host) }));
      return [PROGRAM, '-p', seatbeltProfile({ ...job, mounts: [first, ...real] }, hidden), ...job.argv];
    },
  };
}
