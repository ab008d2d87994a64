import type { Event } from '@/lib/core/event';
import type { CardView, RunView } from '@/lib/owner/views';
import type { CardDetail } from '@/lib/supervisor/cards/card-detail';

// The owner knows which two shapes are in a blind trial. Until they have judged, nothing may tell them whose
// work is whose: not a member's words, and not how much it said or spent.

export const HIDDEN = 'Hidden until you have judged the trial.';

/** A trial names its sides `lead.side1` and `lead.side2`, and their members after them. No hire can have a dot. */
const SIDE_HANDLES = /@?[\w-]+\.side\d(?:\.\w+)*/g;

export const isOnASide = (handle: string): boolean => handle.search(SIDE_HANDLES) === 0;
export const nameless = (text: string): string => text.replace(SIDE_HANDLES, 'A member');

/** What a pattern adds to its report, or has a member add. */
const MARKS_OF_A_PATTERN = [
  /^(?:.* won with \d+ of \d+ ballots?|The vote tied, so .*|No ballot was stated, so .*)\.$(?![\s\S])/m,
  /^[#*_ ]*(?:advice taken|strongest objection)\b[\s\S]*/im,
  /^[#*_ ]*answer[*_ ]*:[*_ ]*/gim,
];

const unmarked = (report: string): string =>
  nameless(MARKS_OF_A_PATTERN.reduce((text, mark) => text.replace(mark, ''), report)).trim();

/** What an approval is bound to, such as a command or an address, stays as it is. */
function veiledDetail(detail: CardDetail): CardDetail {
  switch (detail.kind) {
    case 'gate':
      return { ...detail, choices: detail.choices?.map((each) => ({ ...each, text: unmarked(each.text) })) };
    case 'budget':
      return { ...detail, holds: [] };
    case 'loop':
      return { ...detail, handle: '' };
    default:
      return detail;
  }
}

export const veiledCard = (card: CardView): CardView => ({
  ...card,
  asker: null,
  title: nameless(card.title),
  recommendation: nameless(card.recommendation),
  detail: veiledDetail(card.detail),
});

/** Traffic stops before its first line about a side, so that whoever follows it gets the rest afterwards. */
export function veiledRun(run: RunView): RunView {
  const firstHidden = run.traffic.findIndex(({ from, to }) => isOnASide(from) || isOnASide(to));
  const text = `Its members and their Traffic are ${HIDDEN.toLowerCase()}`;
  return {
    ...run,
    blind: true,
    traffic: firstHidden < 0 ? run.traffic : run.traffic.slice(0, firstHidden),
    agents: run.agents
      .filter(({ handle }) => !isOnASide(handle))
      .map((agent) => ({ ...agent, activity: 'Holding a blind trial' })),
    cards: run.cards.map(veiledCard),
    boards: run.boards
      .filter(({ pattern }) => pattern === 'trial')
      .map((board) => ({
        ...board,
        entries: [{ handle: board.head, label: 'Blind', text, mark: 'pending' }],
      })),
  };
}

/** Events cannot wait for a look at the run, so these are veiled in every trial, blind or not. */
export const veilingEvents = (listener: (event: Event) => void) => (event: Event) => {
  if (event.type === 'card') listener({ ...event, title: nameless(event.title) });
  else if (event.type !== 'text' || !isOnASide(event.handle)) listener(event);
};
