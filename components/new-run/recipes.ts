import type { Care, PatternName } from '@/lib/core/words';

export interface Recipe {
  name: string;
  summary: string;
  pattern: PatternName;
  care?: Care;
  needsProject?: boolean;
  /** An example to edit. */
  need: string;
  /** The method, which holds for any need. */
  notes: string;
}

export const RECIPES: Recipe[] = [
  {
    name: 'Research pod',
    summary: 'One worker for each open question.',
    pattern: 'manager',
    need: [
      'Answer these open questions, with sources:',
      '1. Which Node.js release lines are supported today, and until when?',
      '2. What changed in the newest major version of PostgreSQL?',
    ].join('\n'),
    notes:
      'Hire one worker for each question, all at once, and give each only its own question. Workers read sources with read_page, cite the pages they read, and say what they could not confirm. When all have reported, give me one short answer a question, naming the worker who holds the detail.',
  },
  {
    name: 'Reusable specialist',
    summary: 'Who wrote one suite gets the next.',
    needsProject: true,
    pattern: 'manager',
    need: 'Write a test suite for each of the two least-tested modules in this repository.',
    notes:
      'Hire one specialist and give it the first piece only. When it reports, read its diff, then send the same worker the next piece as a directive: it already knows the conventions, so hire nobody else. Bring its work into your checkout before you report.',
  },
  {
    name: 'Counter two levels down',
    summary: 'Watch a result climb the chart.',
    care: 'light',
    pattern: 'manager',
    need: 'Have a worker two levels below you count from 1 to 10, and tell me the last number it reached.',
    notes:
      'Do not count yourself. Hire one sub-team lead, with pattern "manager", and tell it to hire one worker who does the counting. After hiring, each manager ends its turn: the report from below will wake it. Each passes the result up in one line.',
  },
  {
    name: 'Review pair',
    summary: 'No merge without a reviewer’s pass.',
    needsProject: true,
    pattern: 'review',
    need: 'Fix the failing test in this repository, without changing what it checks.',
    notes:
      'Keep the change as small as the need allows. The review should look for wrong behaviour, missed edge cases and weakened tests, and pass only what it would merge as it stands.',
  },
];
