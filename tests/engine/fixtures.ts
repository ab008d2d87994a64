import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import type { RunView } from '@/lib/owner/views';
import { type Move, say, use } from '@/simulator/moves';
import { makeRepository } from '../support/repository';

export const BROKEN = 'exports.sum = (a, b) => a - b;\n';
export const FIXED = 'exports.sum = (a, b) => a + b;\n';
export const REFEREE = 'node test/sum.test.js';

/** A repository whose one test fails until sum.js is FIXED. */
export function brokenRepository(more: Record<string, string> = {}): string {
  const repository = makeRepository({
    'sum.js': BROKEN,
    'test/sum.test.js': "require('node:assert').equal(require('../sum.js').sum(2, 3), 5);\n",
    ...more,
  });
  onTestFinished(() => rmSync(repository, { recursive: true, force: true }));
  return repository;
}

export const contentOf = (repository: string, file: string) =>
  readFileSync(path.join(repository, file), 'utf8');

export const write = (file: string, content: string) => use('write_file', { path: file, content });
export const bash = (command: string) => use('bash', { command });
export const hire = (handle: string, more: object = {}) =>
  use('hire', { handle, need: `The job of ${handle}.`, ...more });
export const direct = (to: string, text: string) => use('send', { to, text });
export const ask = (question: string) =>
  use('ask', { question, options: ['red', 'blue'], recommendation: 'red' });
export const WAIT = say('Waiting.');
export const together = (...moves: Move[]): Move => ({ tools: moves.flatMap((move) => move.tools ?? []) });
/** A step that needs no checkout, and so takes no time. */
export const busywork = (more: Move = {}): Move => ({
  ...use('send', { to: 'owner', text: 'Working.' }),
  ...more,
});

export const MANAGED = { pins: { pattern: 'manager' }, hires: 'auto' } as const;

export const linesOf = (run: RunView, ...kinds: string[]) =>
  run.traffic
    .filter((line) => kinds.includes(line.kind))
    .map(({ from, to, kind }) => `${from} ${kind} ${to}`);

export { timesIn } from '../support/cast';
