import { formatMoney } from '@/lib/core/money';
import { verdictOn } from '@/lib/supervisor/assignments/repairs';
import type { Board, Brief, Effect } from '@/lib/supervisor/pattern';
import type { Check } from '@/lib/verify/types';
import { canProve } from '@/lib/verify/verdict';
import { readPicks } from './ballots';
import { letterAt } from './exhibits';
import {
  cheapest,
  type Entry,
  entryOf,
  finishEmptyHanded,
  fullReport,
  hasFinished,
  isWorking,
  type Member,
} from './members';

export interface Entrant extends Member {
  check: Check | null;
}

export interface Market {
  entrants: Entrant[];
  /** Null until the entries are in, and always when a command referees. */
  judge: Member | null;
}

const DIGEST_LENGTH = 12;

/** Which verdicts can win, best first. An entry that does nothing is always cheapest, so it comes last. */
const STANDINGS = ['pass', 'unproven', 'checks-changed', 'untouched'] as const;

export function standingOf(
  { check, patch }: Entrant,
  brief: Brief,
): (typeof STANDINGS)[number] | 'fail' | null {
  if (!check) return null;
  const { result } = verdictOn(brief, check);
  return result !== 'fail' && patch === '' ? 'untouched' : result;
}

/** No other entry could do better. */
export const settlesIt = (entrant: Entrant, brief: Brief): boolean =>
  standingOf(entrant, brief) === (canProve(brief.referee?.before) ? 'pass' : 'unproven');

export const awaitsCheck = (entrant: Entrant, { referee }: Brief): boolean =>
  referee !== null && hasFinished(entrant) && entrant.check === null;

export const isOpen = ({ entrants, judge }: Market, brief: Brief): boolean =>
  entrants.some((entrant) => isWorking(entrant) || awaitsCheck(entrant, brief)) ||
  judge?.status === 'working';

/** The entries that the judge ranks first. Null when it has not said. */
export function judgesPicks({ entrants, judge }: Market): Entrant[] | null {
  const entries = entrants.filter(hasFinished);
  const picks =
    judge && hasFinished(judge) ? readPicks(judge.addendum ?? judge.report, entries.length) : null;
  return picks && entries.filter((_, index) => picks.includes(index));
}

export function finalists(market: Market, brief: Brief): Entrant[] {
  if (!brief.referee) return judgesPicks(market) ?? [];
  const ranks = STANDINGS.map((standing) =>
    market.entrants.filter((each) => standingOf(each, brief) === standing),
  );
  return ranks.find((rank) => rank.length > 0) ?? [];
}

const BID_LABELS = {
  pass: 'passed',
  unproven: 'passed',
  untouched: 'passed',
  'checks-changed': 'changed the checks',
  fail: 'failed',
};

function summaryOf(market: Market, brief: Brief): string {
  const best = finalists(market, brief);
  const winner = cheapest(best);
  const changedChecks = winner && standingOf(winner, brief) === 'checks-changed';
  const how = brief.referee
    ? `passed the referee${changedChecks ? ', with changes to the checks' : ''}`
    : 'the judge ranked first';
  if (winner && best.length > 1) return `@${winner.handle} won as the cheapest of ${best.length} that ${how}`;
  if (winner) return `@${winner.handle} won with the entry that ${how}`;
  if (!brief.referee && !brief.judge)
    return 'A market needs a referee or a judge. Add one, or use another pattern';
  if (!market.entrants.some(hasFinished)) return 'No entrant finished';
  if (brief.referee) return 'No entry passed the referee';
  return judgesPicks(market) ? 'The judge accepted no entry' : 'The judge’s verdict was not stated';
}

/** When every entry failed its check, the cheapest is handed back with that check, for the owner to read. */
export function closeMarket(market: Market, brief: Brief): Effect {
  const summary = `${summaryOf(market, brief)}.`;
  const entry = cheapest(finalists(market, brief)) ?? cheapest(market.entrants.filter(({ check }) => check));
  const picks = brief.referee ? null : judgesPicks(market);
  const judged = picks && { judged: picks.length > 0 };
  if (!entry)
    return {
      ...finishEmptyHanded(market.judge ? [market.judge] : market.entrants, summary, brief),
      ...judged,
    };
  const { commit, check } = entry;
  const report = `${fullReport(entry)}\n\n${summary}`;
  return { type: 'finish', ending: 'finished', report, commit, ...(check && { check }), ...judged };
}

export function marketBoard(market: Market, brief: Brief): Board {
  const { entrants, judge } = market;
  const open = isOpen(market, brief);
  const winner = open ? undefined : cheapest(finalists(market, brief));
  const entries = entrants.filter(hasFinished);

  const bidOf = (entrant: Entrant): Entry => {
    if (!hasFinished(entrant)) return entryOf(entrant, 'Entry');
    const name = judge ? `Entry ${letterAt(entries.indexOf(entrant))}` : 'Entry';
    const bid = entryOf(entrant, `${name} for ${formatMoney(entrant.spent)}`, entrant === winner);
    if (awaitsCheck(entrant, brief)) return { ...bid, label: `${bid.label}, being checked`, mark: 'pending' };
    const standing = standingOf(entrant, brief);
    if (!standing) return bid;
    return {
      ...bid,
      label: `${bid.label}, ${BID_LABELS[standing]}`,
      ...(standing === 'fail' && { mark: 'out' }),
    };
  };

  const digest = (brief.referee ?? brief.judge)?.digest.slice(0, DIGEST_LENGTH);
  const signature = digest ? `${brief.referee ? 'Referee' : 'Judge'} ${digest} · ` : '';
  const progress = judge ? 'The judge decides' : 'Entrants work apart';
  return {
    phase: signature + (open ? progress : summaryOf(market, brief)),
    entries: [...entrants.map(bidOf), ...(judge ? [entryOf(judge, 'Verdict')] : [])],
  };
}
