import { plural } from '@/lib/core/text';
import type { Board, Brief } from '@/lib/supervisor/pattern';
import { handleOf } from './desk';
import { verdictOf } from './findings';
import { isVerified } from './jobs/receipts';
import { fateText, mutationScore } from './report';
import type { Crew, Phase, Role, Work } from './state';

type Stage = NonNullable<Board['stages']>[number];

interface Gate {
  name: string;
  phase: Phase;
  role?: Role;
  /** Whether a change to one file passes through it. */
  forOneFile?: true;
  /** What has come of it, once something has. */
  result(work: Work | undefined, crew: Crew): string | false | null | undefined;
  doing: string;
}

const GATES: Gate[] = [
  {
    name: 'Scout',
    phase: 'scout',
    role: 'scout',
    forOneFile: true,
    doing: 'Reading, alone',
    result: (_, { audit }) =>
      audit
        ? `${audit.finding}; ${audit.facts.filter(isVerified).length} of ${plural(audit.facts.length, 'fact')} verified`
        : 'Unverified',
  },
  {
    name: 'Spec',
    phase: 'spec',
    role: 'lead',
    doing: 'Cutting slices',
    result: (_, { closed, work, ahead }) => plural(closed.length + (work ? 1 : 0) + ahead.length, 'slice'),
  },
  { name: 'GO', phase: 'go', doing: 'Waiting for you', result: () => 'Given' },
  {
    name: 'Build',
    phase: 'build',
    role: 'builder',
    forOneFile: true,
    doing: 'Building',
    result: (work) =>
      work?.build &&
      (work.build.commit === work.proof?.built
        ? `${plural(work.proof.changed.length, 'file')} changed`
        : 'Reported, unverified'),
  },
  {
    name: 'Tests',
    phase: 'build',
    role: 'tester',
    doing: 'Writing, blind to the code',
    result: (work) =>
      work?.testsAre === 'ready' &&
      ['Red on the base', work.proof?.authorship?.label].filter(Boolean).join('; '),
  },
  {
    name: 'Proof',
    phase: 'proof',
    forOneFile: true,
    doing: 'Rerunning every claim',
    result: (work) =>
      work?.proof &&
      `${work.proof.faults.length > 0 ? 'Red' : 'Green'}${work.firstContact ? `; first contact: ${work.firstContact}` : ''}`,
  },
  {
    name: 'Review',
    phase: 'review',
    role: 'reviewer',
    doing: 'Trying to break it',
    result(work) {
      const last = work?.rounds.at(-1);
      return work && last && `${verdictOf(last)} in round ${work.rounds.length}; ${mutationScore(work)}`;
    },
  },
  {
    name: 'Merge, deploy',
    phase: 'deliver',
    forOneFile: true,
    doing: 'On your cards',
    result: (work) => work?.fate && fateText(work),
  },
];

const order = (phase: Phase): number => GATES.findIndex((gate) => gate.phase === phase);

function stageOf(gate: Gate, crew: Crew, work: Work | undefined): Pick<Stage, 'text' | 'mark'> {
  const { ended, phase } = crew;
  const distance = order(gate.phase) - order(phase);
  if (work?.onlyFile && !gate.forOneFile) return { mark: 'out', text: 'Not needed' };
  const result = gate.result(work, crew) || '';
  // A gate ahead may have a result already, from the round that sent the work back.
  if (distance > 0) {
    const earlier = order(gate.phase) > order('build') ? result : '';
    return ended ? { mark: 'out', text: earlier || 'Not reached' } : { mark: 'pending', text: earlier };
  }
  if (distance < 0 || ended?.well || (phase === 'build' && result)) return { mark: 'done', text: result };
  if (!ended) return { mark: 'active', text: gate.doing };
  const hasResult = phase === 'scout' || order(phase) > order('build');
  return { mark: 'out', text: (hasResult && result) || 'Ended here' };
}

export function pipeline(crew: Crew, brief: Brief): Board {
  const { closed, ahead, ended } = crew;
  const work = crew.work ?? closed.at(-1);
  const number = closed.length + (crew.work ? 1 : 0);
  const slice = work && `Slice ${number} of ${number + ahead.length}: ${work.slice.title}`;
  return {
    phase: slice ?? ended?.text ?? 'Before the first slice',
    entries: [],
    stages: GATES.map((gate) => ({
      name: gate.name,
      handles: gate.role ? [handleOf(gate.role, brief)] : [],
      ...stageOf(gate, crew, work),
    })),
  };
}
