import { rmSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import type { RunView } from '@/lib/owner/views';
import type { Script } from '@/simulator/simulator';
import { openCard, startEngine } from '../support/engine';
import { makeRepository } from '../support/repository';
import { NEED, SHOP } from './story';

export async function openShop(script: Script, files: Record<string, string> = {}) {
  const repo = makeRepository({ ...SHOP, ...files });
  onTestFinished(() => rmSync(repo, { recursive: true, force: true }));
  const team = await startEngine({ script });
  const ask = ({ pins, ...more }: any = {}) =>
    team.run({ need: NEED, repo, pins: { pattern: 'crew', ...pins }, ...more });
  return {
    repo,
    team,
    ask,
    /** Runs a crew past the owner's first GO. */
    go: async (more?: object) => team.approve(await ask(more), 'gate'),
    told: (role: string) => team.requestsOf(role === 'lead' ? role : `lead.${role}`).at(-1)!.allText,
  };
}

export const mergeCard = (run: RunView) =>
  openCard(run, 'merge').detail as { report: string; commit: string };
export const openKinds = (run: RunView) =>
  run.cards.filter(({ status }) => status === 'open').map(({ kind }) => kind);
export const handlesOf = (run: RunView) => run.agents.map(({ handle }) => handle);
