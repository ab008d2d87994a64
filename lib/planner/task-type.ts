import type { PlanRequest } from './types';

/** In the order in which a guess tries them. Few, so that each gathers rows quickly. */
export const TASK_TYPES = [
  { name: 'review', means: 'judging existing work', cue: /\b(review|audit|critique)/i },
  {
    name: 'bugfix',
    means: 'making broken behaviour right',
    cue: /\b(fix|bug|crash|broken|fail|flaky|regression)/i,
  },
  { name: 'tests', means: 'writing tests', cue: /\b(tests?|coverage)\b/i },
  {
    name: 'refactor',
    means: 'restructuring or upgrading code, with the same behaviour',
    cue: /\b(refactor|rename|clean ?up|simplif|migrat|upgrad)/i,
  },
  {
    name: 'writing',
    means: 'documentation and other prose',
    cue: /\b(docs?|document\w*|readme|changelog|essay|draft|summar\w+|translate)\b/i,
  },
  { name: 'decision', means: 'choosing between options', cue: /\b(decide|choose|pick|should (we|i))\b/i },
  {
    name: 'research',
    means: 'finding something out, or answering a question',
    cue: /\b(research|investigate|explain|compare|find out)\b|^\s*(why|what|how|which|where)\b/i,
  },
  { name: 'feature', means: 'building new behaviour', cue: /\b(add|implement|build|create|support)\b/i },
] as const;

export const GENERAL = 'general';

/** A need says what it is about at its start. */
const CHARACTERS_READ = 500;

/** For when no model has assessed the need. */
export function guessTaskType({ need }: Pick<PlanRequest, 'need'>): string {
  const opening = need.slice(0, CHARACTERS_READ);
  return TASK_TYPES.find(({ cue }) => cue.test(opening))?.name ?? GENERAL;
}

const ANSWER_TYPE = /question|research|review|decision|answer|explain|analys/i;
const ASKS =
  /\?|^\W*(?:please )?(?:why|what|how|which|where|when|who|explain|describe|summari[sz]e|tell|list|review|audit|investigate|compare|find out)\b/i;
const ORDERS =
  /(?:^|[.?!\n]|\b(?:and|then|please|can you|could you))\s*(?:fix|make|add|implement|change|update|remove|rename|write|build|create|repair|refactor|correct)\b/i;

/** Whether words alone can meet the need. Any other is not met while no file has changed. */
export function isQuestion(need: string, taskType: string): boolean {
  const opening = need.slice(0, CHARACTERS_READ);
  return (ANSWER_TYPE.test(taskType) || ASKS.test(opening)) && !ORDERS.test(opening);
}
