import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import type { RunView } from '@/lib/owner/views';
import type { MergeDetail } from '@/lib/supervisor/delivery/types';
import { FIXED, write } from '../engine/fixtures';
import { cast, openCard } from '../support/engine';

export const fixes = cast({ lead: [write('sum.js', FIXED)] });

export const offerIn = (run: RunView) => openCard(run, 'merge').detail as MergeDetail;
export const pathsIn = (run: RunView) => offerIn(run).files.map((file) => file.path);
export const mergeCards = (run: RunView) => run.cards.filter(({ kind }) => kind === 'merge');

export function scratch(): string {
  const dir = realpathSync(mkdtempSync(path.join(tmpdir(), 'headcount délivery ')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}
