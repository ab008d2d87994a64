import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { hasEnded } from '@/lib/core/words';
import type { Input, Owner } from '@/lib/owner/api';
import { say } from '@/simulator/moves';
import type { Script } from '@/simulator/simulator';
import { choosePassword, signIn } from '@/tests/server/browser';
import { openInstallation } from '@/tests/support/installation';

export const PASSWORD = 'correct horse battery';
export const SONNET = 'claude-sonnet-5-6';

const SAYS_DONE: Script = () => say('Done.');

export interface SiteOptions {
  /** False leaves ANTHROPIC_API_KEY unset. */
  hasKey?: boolean;
  /** False leaves the server as on its first start, with no password. */
  signedIn?: boolean;
  /** False puts a bubblewrap that refuses to run first on the PATH. */
  hasSandbox?: boolean;
}

function folderWithBrokenSandbox(): string {
  const folder = mkdtempSync(path.join(tmpdir(), 'headcount-no-sandbox-'));
  writeFileSync(path.join(folder, 'bwrap'), "#!/bin/sh\necho 'no namespaces' >&2\nexit 1\n", { mode: 0o755 });
  return folder;
}

/** The owner's commands over the HTTP API, for setting a scene without clicking through it. */
export const remoteOwner = (url: string, token: string) =>
  new Proxy({} as Owner, {
    get: (_, name: string) => async (input: unknown) => {
      const response = await fetch(`${url}/api/owner/${name}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify(input),
      });
      if (!response.ok) throw new Error(`${name} was refused: ${await response.text()}`);
      return response.json();
    },
  });

export async function sessionCookie(home: string, url: string) {
  await choosePassword(home, PASSWORD);
  const [name = '', value = ''] = (await signIn(url, PASSWORD)).cookie.split('=');
  return { name, value, url };
}

/** The built `headcount serve`, with a data folder and a simulator of its own. */
export async function openSite({ hasKey = true, signedIn = true, hasSandbox = true }: SiteOptions = {}) {
  let script = SAYS_DONE;
  const programs = !hasSandbox && folderWithBrokenSandbox();
  const installation = await openInstallation({
    script: (seen) => script(seen),
    env: {
      ...(!hasKey && { ANTHROPIC_API_KEY: undefined }),
      ...(programs && { PATH: `${programs}:${process.env.PATH}` }),
    },
  });
  const { url } = await installation.serve();
  const owner = remoteOwner(url, installation.token());

  /** Submits a need, pinned so that planning calls no model. */
  const submit = ({ pins, ...input }: Partial<Input<'submit'>> = {}) =>
    owner.submit({
      need: 'Do the job.',
      taskType: 'test',
      pins: { pattern: 'solo', model: SONNET, budgetUsd: 20, ...pins },
      ...input,
    });

  return {
    url,
    home: installation.home,
    owner,
    simulator: installation.simulator,
    cookies: signedIn ? [await sessionCookie(installation.home, url)] : [],
    submit,
    /** Submits a need and approves its plan. */
    start: async (input?: Partial<Input<'submit'>>) =>
      owner.approve({ cardId: (await submit(input)).cards[0]?.id ?? '' }),
    /** Sets what the model does from now on. */
    play(next: Script) {
      script = next;
    },
    /** Leaves no run, card, project or request behind for the next test. */
    async reset() {
      for (const run of await owner.runs({})) if (!hasEnded(run.status)) await owner.stop({ runId: run.id });
      for (const { id } of await owner.projects({})) await owner.removeProject({ id });
      script = SAYS_DONE;
      installation.simulator.requests.length = 0;
    },
    async close() {
      await installation.close();
      if (programs) rmSync(programs, { recursive: true });
    },
  };
}

export type Site = Awaited<ReturnType<typeof openSite>>;
