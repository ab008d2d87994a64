import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { badInput } from '@/lib/core/problem';
import { writeAtomically } from './disk';
import { git, IDENTITY } from './git';
import { Output } from './output';
import type { Limits } from './process';
import type { Mount, Sandbox } from './sandbox';
import type { Store } from './store';
import type { CommandResult } from './types';

/** Linux takes no argument longer than 128 KiB. */
const COMMAND_LIMIT = 120_000;
const CACHES = '__pycache__/\n.pytest_cache/\n';

const COMMAND_ENV = {
  ...IDENTITY,
  LANG: 'C.UTF-8',
  TERM: 'dumb',
  CI: '1',
  NO_COLOR: '1',
  GIT_EDITOR: 'true',
  npm_config_update_notifier: 'false',
};

export interface Extras {
  /** A program that starts the shell, given as its last arguments. */
  launcher?: string[];
  mounts?: Mount[];
  env?: Record<string, string>;
}

/** The folder behind one sandbox: a checkout, its private home and /tmp, and Headcount's notes on it. */
export class Room {
  readonly checkout: Mount;
  readonly output: Mount;
  /** Ignore rules for what set-up made, kept where the agent cannot lose them. */
  readonly excludes: Mount;
  private readonly home: Mount;
  private readonly tmp: Mount;

  constructor(
    readonly dir: string,
    readonly sandbox: Sandbox,
  ) {
    this.checkout = { host: path.join(dir, 'checkout'), inside: '/workspace', writable: true };
    this.home = { host: path.join(dir, 'home'), inside: '/headcount/home', writable: true };
    this.tmp = { host: path.join(dir, 'tmp'), inside: '/tmp', writable: true };
    this.output = { host: path.join(dir, 'output'), inside: '/headcount/output' };
    this.excludes = { host: path.join(dir, 'excludes'), inside: '/headcount/excludes' };
  }

  /** The last time the host's git enters: nothing untrusted has run here yet. */
  async furnish(store: Store, commit: string): Promise<void> {
    for (const { host } of [this.checkout, this.home, this.tmp, this.output]) await mkdir(host);
    await store.copyTo(this.checkout.host, commit);
    await git(this.checkout.host, ['read-tree', '-u', '--reset', 'HEAD']);
    await writeFile(this.excludes.host, CACHES);
    await this.markSaved(await git(this.checkout.host, ['rev-parse', 'HEAD']));
  }

  /** The newest commit that both the checkout and the store hold. */
  async lastSaved(): Promise<string> {
    return readFile(path.join(this.dir, 'saved'), 'utf8');
  }

  markSaved(commit: string): Promise<void> {
    return writeAtomically(path.join(this.dir, 'saved'), commit);
  }

  async run(command: string, limits: Limits & { keepOutput?: boolean }, extras: Extras = {}) {
    if (command.includes('\0')) throw badInput('A command cannot contain a NUL character. Remove it.');
    if (Buffer.byteLength(command) > COMMAND_LIMIT) {
      throw badInput(`A command can be ${COMMAND_LIMIT} bytes at most. Write it to a file and run that.`);
    }
    const { sandbox } = this;
    const { stdin, stdout, ended } = sandbox.start({
      ...limits,
      // One pipe keeps the two streams in the order they were written.
      argv: [
        '/bin/sh',
        '-c',
        'exec "$@" 2>&1 </dev/null',
        'sh',
        ...(extras.launcher ?? []),
        'bash',
        '-c',
        '--',
        command,
      ],
      mounts: [this.checkout, this.home, this.tmp, this.output, ...(extras.mounts ?? [])],
      env: {
        ...COMMAND_ENV,
        HOME: sandbox.pathOf(this.home),
        TMPDIR: sandbox.pathOf(this.tmp),
        ...extras.env,
      },
    });
    stdin.end();
    const keep = { dir: this.output.host, shownAs: sandbox.pathOf(this.output) };
    const output = new Output(limits.keepOutput ? keep : null);
    stdout.on('data', (chunk: Buffer) => output.add(chunk));
    const { exitCode, timedOut, stderr } = await ended;
    stdout.destroy();
    const result: CommandResult = { exitCode, timedOut, output: output.finish() + stderr };
    // The command's own errors went to stdout, so only the sandbox can have written this.
    return { result, sandboxFailed: stderr !== '' };
  }
}
