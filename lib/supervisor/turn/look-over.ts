import path from 'node:path';
import { prompt } from '@/lib/core/prompt';
import { clip } from '@/lib/core/text';
import { HEADCOUNT } from '@/lib/core/words';
import { fundsFor, LEAST_OUTPUT } from '@/lib/ledger/call-size';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { announce, editStrays, straysOf } from '@/lib/supervisor/strays/record';
import { listShown, suspectsForAgents } from '@/lib/supervisor/strays/wording';
import { deliver } from '@/lib/supervisor/team/inbox';
import { foldersOf } from '@/lib/workspace/names';
import type { Keeping } from '@/lib/workspace/strays/left-out';
import { fold, isDocument } from '@/lib/workspace/strays/names';
import { keyOf } from '@/lib/workspace/strays/suspects';
import type { LeftFile, Suspect } from '@/lib/workspace/strays/types';
import { asText, toolCallsIn } from './conversation';
import type { Outcome, Turn } from './turn';

const FILE_TOOLS = ['write_file', 'edit_file'];
/** Mending takes a step and a reply. With less money than that, finished work would end in a hold. */
const CALLS_TO_MEND = 3;
/** Each is sought in all that the agent has said. */
const MOST_SOUGHT = 2000;
const REPLY_LENGTH = 2000;

/** A reader's commands leave nothing behind, and what its commit holds is others' work. */
export const mayWrite = ({ tools, agent }: Turn): boolean =>
  tools.some(({ name, kits }) => FILE_TOOLS.includes(name) && kits.includes(agent.kit));

const ownBlocks = ({ messages }: Turn) =>
  messages.flatMap(({ role, content }) => (role === 'assistant' ? content : []));

/** The files that it wrote by hand, from the top of the repository. */
const writtenIn = (turn: Turn): string[] =>
  toolCallsIn(ownBlocks(turn))
    .filter(({ name }) => FILE_TOOLS.includes(name))
    .map(({ input }) => path.resolve('/workspace', turn.team.folder ?? '', String(Object(input).path)))
    .map((file) => path.relative('/workspace', file));

/** Only for a checkout that has just been saved. */
export async function keepLeftOut(turn: Turn): Promise<Keeping | null> {
  const checkout = await turn.files.existingCheckout(turn.agent.id);
  return checkout?.keepLeftOut(writtenIn(turn)) ?? null;
}

/** Those worth a model call: a by-product is one that the agent never named, and that nobody would read. */
function deliberate(turn: Turn, files: LeftFile[]): LeftFile[] {
  if (files.length === 0) return [];
  const said = ownBlocks(turn).flatMap(asText).join('\n');
  return files
    .slice(0, MOST_SOUGHT)
    .filter((file) => file.isInSubmodule || isDocument(file.path) || said.includes(path.basename(file.path)));
}

function canMend(state: RunState, agent: Agent, { model }: Turn): boolean {
  const call = fundsFor({ model, inputTokens: agent.contextTokens, keepBack: 1 }, LEAST_OUTPUT);
  return agent.stepsLeft === null && state.ledger.room(state.leaseOf(agent)) >= CALLS_TO_MEND * call;
}

function letterOn(suspects: Suspect[], files: LeftFile[], isSentBack: boolean): string {
  const names = (isInSubmodule: boolean) =>
    listShown(fold(files.filter((file) => file.isInSubmodule === isInSubmodule).map((file) => file.path)));
  return prompt('turn/strays', {
    suspects: suspectsForAgents(suspects),
    ignored: names(false),
    inSubmodules: names(true),
    isSentBack,
  });
}

/**
 * Looks over the saved work of a turn that is ending. What the agent has not yet been told of goes back
 * to it, and its report waits.
 */
export async function lookOver(turn: Turn, commit: string, keeping: Keeping | null): Promise<Outcome> {
  const base = await turn.read((state, agent) => state.assignmentOf(agent).brief.base);
  const isMergeable = turn.team.repository && commit !== base;
  const found = isMergeable
    ? await turn.files.strays.suspects(base, commit, await turn.services.environmentFor(turn.team, turn.run))
    : [];

  return (state, agent) => {
    const { next } = agent;
    if (next.do !== 'end') return;
    const { told } = straysOf(state, agent);
    const isNews = (key: string) => !told.includes(key);
    const suspects = found.filter((each) => isNews(keyOf(each)));
    const files = (keeping?.files ?? []).filter(({ path }) =>
      [path, ...foldersOf(path).map((dir) => `${dir}/`)].every(isNews),
    );
    const isWorthACall = suspects.length > 0 || deliberate(turn, files).length > 0;
    const isSentBack = isWorthACall && next.ending === 'finished' && canMend(state, agent, turn);

    const names = fold(files.map((file) => file.path));
    const news = [...suspects.map(keyOf), ...names];
    editStrays(state, agent, { isDue: isSentBack, told: [...told, ...news] });
    if (news.length > 0) deliver(state, agent, letterOn(suspects, files, isSentBack), 'never');
    if (!isSentBack) {
      if (keeping && keeping.files.length > 0) announce(state, agent, keeping.leftOut);
      return;
    }
    const what = listShown([...new Set(suspects.map((each) => each.path)), ...names]);
    editStrays(state, agent, { report: wholeReport(state, agent, next.report) });
    state.log(HEADCOUNT, agent.handle, 'note', `Before you finish, look again at ${what}.`);
    state.agents.edit(agent, { next: { do: 'call' } });
  };
}

/**
 * The report of a turn whose last words may only answer `lookOver`. A pattern reads a member's report for
 * a ballot or a block, so that stays exactly as it was, and the answer goes to Traffic.
 */
export function wholeReport(state: RunState, agent: Agent, lastWords: string): string {
  const { report } = straysOf(state, agent);
  if (report === undefined) return lastWords;
  editStrays(state, agent, { report: undefined, reply: clip(lastWords, REPLY_LENGTH) });
  if (agent.handle === state.assignmentOf(agent).head) return `${report}\n\n${lastWords}`;
  state.log(agent.handle, HEADCOUNT, 'note', lastWords);
  return report;
}
