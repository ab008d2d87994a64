import { type Move, say } from '@/simulator/moves';
import type { Seen } from '@/simulator/seen';
import { leadMove } from './lead';
import { BUGS, briefFor, DEMO } from './story';
import { readTranscript } from './transcript';
import { ONLY_A_SCRIPT, workerMove } from './worker';

const LEAD_THINK_MS = 400;
const PACE_MS = 60;

/** Decides from the request alone, so a demo run carries on after a restart like any other. */
export function demoScript(seen: Seen): Move {
  const transcript = readTranscript(seen.body);
  const bug = BUGS.find((candidate) => seen.firstText.includes(briefFor(candidate)));
  if (bug) return { ...workerMove(bug, transcript), delayMs: bug.thinkMs, paceMs: PACE_MS };
  // A planner is shown the need too, but has no tools to act on it.
  if (!seen.firstText.includes(DEMO.need) || !seen.tools.includes('bash')) return say(ONLY_A_SCRIPT);
  return { ...leadMove(seen, transcript), delayMs: LEAD_THINK_MS, paceMs: PACE_MS };
}
