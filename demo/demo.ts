import { cp, mkdir, mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { packagePath } from '@/lib/core/package-path';
import type { Endpoint } from '@/lib/model/types';
import { startSimulator } from '@/simulator/simulator';
import { demoScript } from './script';

export { DEMO } from './story';

/** Makes a fresh git repository of the sample project inside `parentDir`, and returns its path. */
export async function createDemoRepository(parentDir: string): Promise<string> {
  await mkdir(parentDir, { recursive: true });
  const cwd = await mkdtemp(path.join(parentDir, 'invoices-'));
  await cp(packagePath('demo', 'repository'), cwd, { recursive: true });

  // A bare environment keeps the owner's hooks, signing and GIT_DIR out of it.
  const git = execa({ cwd, extendEnv: false, env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' } });
  await git`git init --initial-branch=main`;
  await git`git config user.name ${'Headcount demo'}`;
  await git`git config user.email demo@headcount.invalid`;
  await git`git add --all`;
  await git`git commit --message ${'Add invoice totals and due dates'}`;
  return cwd;
}

/** A Messages API server whose model is the demo's script. The engine cannot tell it from the real one. */
export async function startDemoProvider(): Promise<{ endpoint: Endpoint; close(): Promise<void> }> {
  const { endpoint, close } = await startSimulator({ script: demoScript, record: false });
  return { endpoint, close };
}
