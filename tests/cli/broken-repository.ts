import { rmSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { say, use } from '@/simulator/moves';
import type { Script } from '@/simulator/simulator';
import { makeRepository } from '../support/repository';

export const BROKEN = 'export const sum = (a, b) => a - b;\n';
export const FIXED = 'export const sum = (a, b) => a + b;\n';
export const REFEREE = ['--referee', 'node --test'];

/** A repository whose one test fails until sum.mjs is FIXED. */
export function brokenRepository(): string {
  const repository = makeRepository({
    'sum.mjs': BROKEN,
    'sum.test.mjs':
      "import assert from 'node:assert';\nimport { sum } from './sum.mjs';\nassert.equal(sum(2, 3), 5);\n",
  });
  onTestFinished(() => rmSync(repository, { recursive: true, force: true }));
  return repository;
}

export const fixesSum: Script = ({ step }) =>
  [use('bash', { command: 'node --test' }), use('write_file', { path: 'sum.mjs', content: FIXED })][step] ??
  say('sum subtracted; now it adds.');
