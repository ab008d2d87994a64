import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { appendFile, mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { isInside, writeAtomically } from './disk';
import {
  isSystemPath,
  NOT_PROGRAMS,
  nodeMounts,
  programMounts,
  readOnly,
  SYSTEM_PATH,
  settingMounts,
} from './mounts';
import { type Limits, type Running, startProcess } from './process';
import type { SandboxStatus } from './types';

export interface Mount {
  host: string;
  inside: string;
  writable?: boolean;
}

export interface Job extends Limits {
  argv: [string, ...string[]];
  /** The first is the working folder. */
  mounts: [Mount, ...Mount[]];
  env: Record<string, string>;
  /** Headcount's own git scripts need only the system's programs, and each mount takes time. */
  programsOnly?: boolean;
}

const ISOLATION = [
  ...['--unshare-all', '--cap-drop', 'ALL', '--die-with-parent', '--new-session'],
  ...['--hostname', 'sandbox', '--dev', '/dev'],
];

/** Runs programs under bubblewrap or, where that does not work, with only a clean environment. */
export class Sandbox {
  private readonly running = new Set<Running>();
  private readonly node = realpathSync(process.execPath);

  private constructor(
    private readonly dir: string,
    private readonly bubblewrap: { program: string; base: string[]; extras: string[] } | null,
    readonly status: SandboxStatus,
  ) {}

  static async open(home: string): Promise<Sandbox> {
    const dir = path.join(home, 'sandbox');
    const unconfined = (cause: string, cure: string) => new Sandbox(dir, null, { works: false, cause, cure });
    await mkdir(dir, { recursive: true, mode: 0o700 });
    if (process.platform !== 'linux') {
      return unconfined('The sandbox needs Linux.', 'Run Headcount on Linux, or in a Linux virtual machine.');
    }
    const program = (process.env.PATH ?? '')
      .split(':')
      .map((folder) => path.resolve(folder, 'bwrap'))
      .find(existsSync);
    if (!program) {
      return unconfined('bubblewrap is not installed.', 'Install it (`apt install bubblewrap`) and restart.');
    }
    const base = [...ISOLATION, ...programMounts()];
    const extras = [
      ...['--proc', '/proc', ...settingMounts(), ...(await inventAccounts(dir))],
      ...nodeMounts(realpathSync(process.execPath)),
    ];
    const probe = await execa(program, [...base, ...extras, '/bin/sh', '-c', 'git version'], {
      env: { PATH: SYSTEM_PATH },
      extendEnv: false,
      reject: false,
      timeout: 20_000,
    });
    if (probe.failed) {
      return unconfined(
        `bubblewrap is installed but does not work: ${probe.stderr || `exit status ${probe.exitCode}`}`,
        'Allow it to make user namespaces (see docs/sandbox.md) and restart.',
      );
    }
    const sandbox = new Sandbox(dir, { program, base, extras }, { works: true });
    for (const folder of [...NOT_PROGRAMS, home, homedir()].filter(existsSync)) await sandbox.hide(folder);
    return sandbox;
  }

  /** The path by which a job knows this mount. */
  pathOf(mount: Mount): string {
    return this.bubblewrap ? mount.inside : mount.host;
  }

  /** Covers a folder that lies among the system's. The list is a file, so that every process obeys it. */
  async hide(folder: string): Promise<void> {
    const real = realpathSync(folder);
    if (!isSystemPath(real) || isInside(real, '/usr/bin') || this.hidden().includes(real)) return;
    await appendFile(path.join(this.dir, 'hidden'), `${real}\0`);
  }

  start(job: Job): Running {
    const [{ host: cwd }] = job.mounts;
    const PATH = `${path.dirname(this.node)}:${this.bubblewrap ? SYSTEM_PATH : process.env.PATH}`;
    const running = startProcess({ argv: this.confine(job), cwd, env: { PATH, ...job.env } }, job);
    this.running.add(running);
    void running.ended.then(() => this.running.delete(running));
    return running;
  }

  async close(): Promise<void> {
    for (const running of this.running) running.kill();
    await Promise.all(Array.from(this.running, (running) => running.ended));
  }

  private hidden(): string[] {
    const list = readFileSync(path.join(this.dir, 'hidden'), { encoding: 'utf8', flag: 'a+' });
    return list.split('\0').filter(existsSync);
  }

  private confine({ argv, mounts, programsOnly }: Job): Job['argv'] {
    if (!this.bubblewrap) return argv;
    const { program, base, extras } = this.bubblewrap;
    const hidden = programsOnly ? [] : this.hidden();
    return [
      program,
      ...base,
      ...hidden.flatMap((folder) => ['--tmpfs', folder]),
      ...mounts.flatMap(({ host, inside, writable }) => [writable ? '--bind' : '--ro-bind', host, inside]),
      // After the rest, which could otherwise cover a Node installed under /tmp or a hidden folder.
      ...(programsOnly ? [] : extras),
      ...['/', ...hidden].flatMap((folder) => ['--remount-ro', folder]),
      ...['--chdir', mounts[0].inside, '--', ...argv],
    ];
  }
}

/** Programs look up their user and `localhost`; the host's own lists are none of their business. */
async function inventAccounts(dir: string): Promise<string[]> {
  const [uid, gid] = [process.getuid?.(), process.getgid?.()];
  const files = Object.entries({
    passwd: `agent:x:${uid}:${gid}::/headcount/home:/bin/bash\n`,
    group: `agent:x:${gid}:\n`,
    hosts: '127.0.0.1 localhost sandbox\n::1 localhost\n',
  });
  for (const [name, content] of files) await writeAtomically(path.join(dir, name), content);
  return files.flatMap(([name]) => readOnly(path.join(dir, name), `/etc/${name}`));
}
