import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { appendFile, chmod, mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import type { AddressPolicy } from '@/lib/workspace/addresses';
import { isInside } from '@/lib/workspace/disk';
import type { SandboxStatus } from '@/lib/workspace/types';
import { openBubblewrap } from './bubblewrap';
import type { Confinement, Job, Mount, Unavailable } from './confinement';
import { isSystemPath, NODE, NOT_PROGRAMS, SYSTEM_PATH } from './mounts';
import { type Running, startProcess } from './process';
import { openSeatbelt } from './seatbelt';

async function openConfinement(dir: string): Promise<Confinement | Unavailable> {
  if (process.platform === 'linux') return openBubblewrap(dir);
  if (process.platform === 'darwin') return openSeatbelt(dir);
  return { cause: 'The sandbox needs Linux or macOS.', cure: 'Run Headcount in a Linux virtual machine.' };
}

/** Runs programs confined or, where that does not work, with only a clean environment. */
export class Sandbox {
  private readonly running = new Set<Running>();
  private readonly hiddenList: string;
  readonly confinement: Confinement | null;
  readonly status: SandboxStatus;

  private constructor(
    /** Headcount's data folder. */
    readonly home: string,
    /** The addresses that the way out of the sandbox may lead to. */
    readonly isReachable: AddressPolicy,
    found: Confinement | Unavailable,
  ) {
    this.hiddenList = path.join(home, 'sandbox', 'hidden');
    this.confinement = 'wrap' in found ? found : null;
    this.status = 'wrap' in found ? { works: true } : { works: false, ...found };
  }

  static async open(home: string, isReachable: AddressPolicy): Promise<Sandbox> {
    const dir = path.join(home, 'sandbox');
    await mkdir(dir, { recursive: true, mode: 0o700 });
    const sandbox = new Sandbox(home, isReachable, await openConfinement(dir));
    for (const folder of [...NOT_PROGRAMS, home, homedir()].filter(existsSync)) await sandbox.hide(folder);
    return sandbox;
  }

  /** The path by which a job knows this mount. */
  pathOf(mount: Mount): string {
    return this.confinement?.namespaces ? mount.inside : mount.host;
  }

  /** Covers a folder that lies among the system's. The list is a file, so that every process obeys it. */
  async hide(folder: string): Promise<void> {
    const real = realpathSync(folder);
    if (!isSystemPath(real) || isInside(real, '/usr/bin')) return;
    if (!this.hidden().some((dir) => isInside(dir, real))) await appendFile(this.hiddenList, `${real}\0`);
  }

  start(job: Job): Running {
    const [{ host: cwd }] = job.mounts;
    const system = this.confinement ? SYSTEM_PATH : process.env.PATH;
    const PATH = [...(job.path ?? []), path.dirname(NODE), system].join(':');
    const argv = this.confinement?.wrap(job, this.hidden()) ?? job.argv;
    const running = startProcess({ argv, cwd, env: { PATH, ...job.env } }, job);
    this.running.add(running);
    const ended = running.ended.then(async (ending) => {
      this.running.delete(running);
      // The kernel leaves a folder that nobody may enter, which would stop a backup or an `rm -r`.
      for (const { over } of job.mounts)
        if (over) await chmod(path.join(over.work, 'work'), 0o700).catch(() => {});
      return ending;
    });
    return { ...running, ended };
  }

  async close(): Promise<void> {
    for (const running of this.running) running.kill();
    await Promise.all(Array.from(this.running, (running) => running.ended));
  }

  /** Outermost folders only: one inside another is covered already. */
  private hidden(): string[] {
    const all = readFileSync(this.hiddenList, { encoding: 'utf8', flag: 'a+' })
      .split('\0')
      .filter(existsSync);
    return all.filter((folder) => !all.some((other) => other !== folder && isInside(other, folder)));
  }
}
