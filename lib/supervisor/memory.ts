import type { Outcome } from '@/lib/core/words';
import type { Finding } from '@/lib/memory/finding';
import type { Result } from './pattern';
import type { Assignment } from './records';
import type { RunState } from './state';
import type { ToolContext } from './tool';

/** What memory adds to an agent's first message. */
export const recalledFor = async (_context: ToolContext): Promise<string | null> => null;

export function remember(_state: RunState, _findings: Finding[], _commit: string): void {}

export function rememberResult(
  _state: RunState,
  _assignment: Assignment,
  _result: Result,
  _outcome: Outcome | null,
): void {}
