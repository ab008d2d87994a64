import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { inspectRepository } from '@/lib/workspace/repository';
import type { Checkout, Environment } from '@/lib/workspace/types';
import { openWorkspace } from '@/lib/workspace/workspace';
import { makeRepository } from '../support/repository';

export const never = new AbortController().signal;

function removedAfterwards(dir: string) {
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export const tempDir = () =>
  removedAfterwards(realpathSync(mkdtempSync(path.join(tmpdir(), 'headcount-test-'))));

export const tempRepository = (...args: Parameters<typeof makeRepository>) =>
  removedAfterwards(makeRepository(...args));

export const run = (checkout: Checkout, command: string) =>
  checkout.run(command, { timeoutMs: 30_000, signal: never });

/** Runs a command that must succeed, and returns what it printed. */
export async function sh(checkout: Checkout, command: string) {
  const { exitCode, output } = await run(checkout, command);
  if (exitCode !== 0) throw new Error(`${command} ended with ${exitCode}: ${output}`);
  return output.trim();
}

/** A team on a repository, with one agent's checkout. */
export async function startTeam(
  files: Record<string, string> = { 'a.txt': 'one\n' },
  { repository = tempRepository(files), home = tempDir(), environment = { setup: null } as Environment } = {},
) {
  const workspace = await openWorkspace({ home });
  onTestFinished(() => workspace.close());
  const team = workspace.team('team');
  const target = await inspectRepository(repository);
  const base = await team.importBase(target);
  const hire = (id: string, commit = base) => team.checkout(id, { commit, environment });
  return { home, repository, workspace, team, target, base, hire, checkout: await hire('lead') };
}

/** A server on this machine's loopback that records the requests it gets. */
export async function serve(listener: RequestListener) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url!);
    listener(request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as { port: number };
  return { server, port, url: `http://127.0.0.1:${port}`, requests };
}
