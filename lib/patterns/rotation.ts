import type { Brief, Effect, Pattern, Step } from '@/lib/supervisor/pattern';
import { exhibits } from './exhibits';
import {
  atWork,
  awaits,
  direct,
  entryOf,
  hasFinished,
  hear,
  isWorking,
  type Member,
  message,
} from './members';

const PARTS = ['Proposer', 'Critic', 'Reframer'] as const;
type Part = (typeof PARTS)[number];

interface Turn extends Member {
  /** Its place in the schedule. */
  slot: number;
}

interface State {
  turns: Turn[];
}

/** After three rounds everyone has played every part, and it is the head's turn to propose again. */
const CLOSING_SLOT = PARTS.length * PARTS.length;

const roundAt = (slot: number): number => Math.floor(slot / PARTS.length);
const partAt = (slot: number): Part => PARTS[slot % PARTS.length] as Part;
const titleAt = (slot: number): string =>
  slot === CLOSING_SLOT ? 'Final proposal' : `${partAt(slot)}, round ${roundAt(slot) + 1}`;

function handleAt(slot: number, { head }: Brief): string {
  const seat = (roundAt(slot) + slot) % PARTS.length;
  return seat === 0 ? head : `${head}.partner${seat}`;
}

/** Only a proposer's files pass on. */
const draftOf = (turns: Turn[], { base }: Brief): string =>
  turns.findLast((turn) => hasFinished(turn) && partAt(turn.slot) === 'Proposer')?.commit ?? base;

/** A partner who stopped or failed loses its turns. With both gone, the head closes at once. */
function nextSlot(turns: Turn[], brief: Brief): number {
  const gone = new Set(turns.filter((turn) => !hasFinished(turn)).map(({ handle }) => handle));
  if (gone.size === PARTS.length - 1) return CLOSING_SLOT;
  let slot = (turns.at(-1)?.slot ?? -1) + 1;
  while (gone.has(handleAt(slot, brief))) slot++;
  return slot;
}

function nextTurn(turns: Turn[], brief: Brief): Step<State> {
  const slot = nextSlot(turns, brief);
  const handle = handleAt(slot, brief);
  const previous = turns.findLast((turn) => turn.handle === handle);
  const unread = turns.filter((turn) => turn.slot > (previous?.slot ?? -1) && hasFinished(turn));
  const text = message('rotation/turn', brief, {
    isFirst: !previous,
    exhibits: exhibits(unread, (turn) => `${turn.handle}, ${titleAt(turn.slot)}`),
    [slot === CLOSING_SLOT ? 'Closer' : partAt(slot)]: true,
  });
  const at = draftOf(turns, brief);
  const effect: Effect = previous
    ? direct(handle, text, previous.commit === at ? undefined : at)
    : { type: 'hire', handle, role: 'partner', kit: handle === brief.head ? 'worker' : 'blind', text, at };
  return { state: { turns: [...turns, { ...atWork(handle, brief), slot }] }, effects: [effect] };
}

function phaseOf(last: Turn | undefined): string {
  if (last && isWorking(last)) return `${titleAt(last.slot)}: @${last.handle}’s turn`;
  return last && hasFinished(last) ? 'Concluded' : 'No conclusion';
}

/** Three members take turns as proposer, critic and reframer, and the parts move on a seat each round. */
export const rotation: Pattern<State> = {
  followUp: 'solo',

  start: (brief) => nextTurn([], brief),

  react(state, event, brief) {
    const current = state.turns.at(-1);
    if (event.type !== 'reported' || !current || !awaits([current], event.handle))
      return { state, effects: [] };
    const turns = state.turns.with(-1, hear(current, event));
    const { handle, ending, report } = event;
    const isOver = current.slot === CLOSING_SLOT || (handle === brief.head && ending !== 'finished');
    if (!isOver) return nextTurn(turns, brief);
    return { state: { turns }, effects: [{ type: 'finish', ending, report, commit: draftOf(turns, brief) }] };
  },

  board: ({ turns }) => ({
    phase: phaseOf(turns.at(-1)),
    entries: turns.map((turn) => entryOf(turn, titleAt(turn.slot), turn.slot === CLOSING_SLOT)),
  }),
};
