import { type Move, say } from '@/simulator/moves';
import type { Script, Seen } from '@/simulator/simulator';

/** Whose request this is, as Headcount introduced the agent to itself. */
export const handleOf = (seen: Seen) => /You are @([\w.-]*\w)/.exec(seen.firstText)?.[1];

export const timesIn = (text: string, part: string): number => text.split(part).length - 1;

type Part = Move[] | Script;

/** A script with a part for each handle, or `*` for the rest. A list is played by step, and then the agent says "Done." */
export const cast =
  (parts: Record<string, Part>): Script =>
  (seen) => {
    const part = parts[handleOf(seen) ?? ''] ?? parts['*'] ?? [];
    return typeof part === 'function' ? part(seen) : (part[seen.step] ?? say('Done.'));
  };
