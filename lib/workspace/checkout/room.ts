import { existsSync, readFileSync } from 'node:fs';
import { appendFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { writeAtomically } from '@/lib/workspace/disk';
import { splitAtNul } from '@/lib/workspace/git';
import type { Mount } from '@/lib/workspace/sandbox/confinement';
import { DiskMeter, requireFreeSpace } from '@/lib/workspace/sandbox/disk-meter';
import type { Sandbox } from '@/lib/workspace/sandbox/sandbox';
import type { Store } from '@/lib/workspace/store/store';
import type { Environment } from '@/lib/workspace/types';
import { runScript } from './run-script';
import { REFRESH } from './scripts';

const CACHES = '__pycache__/\n.pytest_cache/\n';

/** Ignore rules that match these paths and no others. */
export const rulesFor = (names: string[]): string =>
  names.map((name) => `/${name.replace(/[\\*?[ ]/g, '\\$&').replaceAll('\n', '?')}\n`).join('');

/** The folder behind one sandbox: a checkout, its private home and /tmp, and Headcount's notes on it. */
export class Room {
  readonly checkout: Mount;
  readonly home: Mount;
  readonly tmp: Mount;
  readonly output: Mount;
  /** Ignore rules for what set-up made, kept where the agent cannot lose them. */
  readonly excludes: Mount;
  /** Lists the files that were copied in, which no commit may hold. It is absent until there are any. */
  readonly copied: Mount;
  /** A link to the set-up result that this room lies over, if it does. */
  readonly layer: string;

  constructor(
    readonly dir: string,
    readonly sandbox: Sandbox,
    readonly environment: Environment,
  ) {
    this.checkout = { host: path.join(dir, 'checkout'), inside: '/workspace', writable: true };
    this.home = { host: path.join(dir, 'home'), inside: '/headcount/home', writable: true };
    this.tmp = { host: path.join(dir, 'tmp'), inside: '/tmp', writable: true };
    this.output = { host: path.join(dir, 'output'), inside: '/headcount/output' };
    this.excludes = { host: path.join(dir, 'excludes'), inside: '/headcount/excludes' };
    this.copied = { host: path.join(dir, 'copied'), inside: '/headcount/copied' };
    this.layer = path.join(dir, 'layer');
  }

  /** The host's git may enter only until something untrusted has run here. */
  async furnish(store: Store, commit: string): Promise<void> {
    requireFreeSpace(this.dir, 0, this.environment.limits);
    for (const { host } of [this.checkout, this.home, this.tmp, this.output]) await mkdir(host);
    const head = await store.checkOut(this.checkout.host, commit);
    await mkdir(path.join(this.checkout.host, '.git/info'));
    await this.exclude(CACHES);
    await writeFile(path.join(this.dir, 'origin'), await store.originSettings());
    await appendFile(path.join(this.checkout.host, '.git/config'), this.originSettings);
    await this.markSaved(head);
    // Or else every save would read all of Git LFS's files again.
    if (store.lfs.isUsed) await runScript(this, REFRESH, 'index the Git LFS files');
  }

  /** Of the room's own folders, and any that stand over them for one command. */
  meter(...layers: Mount[]): DiskMeter {
    const folders = [this.checkout, this.home, this.tmp, ...layers].map(({ host }) => host);
    return new DiskMeter(this.dir, folders, this.environment.limits);
  }

  /** Only before anything untrusted has run here. */
  async exclude(rules: string): Promise<void> {
    await writeFile(this.excludes.host, rules);
    await writeFile(path.join(this.checkout.host, '.git/info/exclude'), rules);
  }

  /** Only before anything untrusted has run here. */
  async alsoExclude(names: string[]): Promise<void> {
    if (names.length > 0) await this.exclude((await readFile(this.excludes.host, 'utf8')) + rulesFor(names));
  }

  async withheld(): Promise<string[]> {
    return existsSync(this.copied.host) ? splitAtNul(await readFile(this.copied.host, 'utf8')) : [];
  }

  async withhold(names: string[]): Promise<void> {
    if (names.length > 0 || existsSync(this.copied.host))
      await writeAtomically(this.copied.host, names.map((name) => `${name}\0`).join(''));
  }

  get originSettings(): string {
    return readFileSync(path.join(this.dir, 'origin'), 'utf8');
  }

  get isLayered(): boolean {
    return existsSync(this.layer);
  }

  /** The checkout or the home as commands see it, with the shared set-up result showing through. */
  layered(mount: Mount): Mount {
    if (!this.isLayered) return mount;
    return {
      ...mount,
      over: { shared: [path.join(this.layer, path.basename(mount.host))], work: `${mount.host}-work` },
    };
  }

  /** The newest commit that both the checkout and the store hold. */
  async lastSaved(): Promise<string> {
    return readFile(path.join(this.dir, 'saved'), 'utf8');
  }

  markSaved(commit: string): Promise<void> {
    return writeAtomically(path.join(this.dir, 'saved'), commit);
  }
}
