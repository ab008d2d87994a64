import { scaleLinear } from 'd3-scale';
import type { Timeline } from '@/lib/owner/runs/timeline';

/** A pause in which nobody works is drawn no longer than this share of the time worked. */
const LONGEST_PAUSE = 0.05;

/** Maps a run's times onto 0 to 1, and back. A night spent waiting for a card does not crowd out the work. */
export function timeScale({ from, to, lanes }: Timeline) {
  const edges = [from];
  for (const turn of lanes.flatMap(({ turns }) => turns).sort((a, b) => a.from - b.from)) {
    const end = edges.at(-1) ?? from;
    if (edges.length > 1 && turn.from <= end) edges[edges.length - 1] = Math.max(end, turn.to);
    else edges.push(turn.from, turn.to);
  }
  edges.push(to);

  // Pauses and stretches of work alternate, starting with a pause.
  const lengths = edges.slice(1).map((edge, index) => edge - (edges[index] ?? edge));
  const worked = lengths.reduce((sum, length, index) => sum + (index % 2 ? length : 0), 0);
  let drawn = 0;
  const ends = lengths.map((length, index) => {
    drawn += index % 2 ? length : Math.min(length, worked * LONGEST_PAUSE || length);
    return drawn;
  });
  return scaleLinear(edges, [0, ...ends.map((end) => end / (drawn || 1))]).clamp(true);
}
