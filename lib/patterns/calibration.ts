import { and, eq, gt } from 'drizzle-orm';
import { findingsOf, raceAt } from '@/lib/calibration/advice';
import { attemptsLeft, describeProgress } from '@/lib/calibration/course';
import { importTask, refereeOf } from '@/lib/calibration/task';
import type { Calibration, Progress, Task } from '@/lib/calibration/types';
import { fromUsd, toUsd } from '@/lib/core/money';
import { oneLine } from '@/lib/core/text';
import { agents } from '@/lib/db/schema/teams';
import { shapeKey } from '@/lib/planner/shapes';
import { guessTaskType } from '@/lib/planner/task-type';
import { OVER_ITS_CAP, type Terms } from '@/lib/supervisor/assignments/delegation';
import type { Brief, Effect, JobContext, Pattern, PatternEvent, Step } from '@/lib/supervisor/pattern';
import { type Entry, hireIdleHead } from './members';

type Returned = Extract<PatternEvent, { type: 'returned' }>;
type Prepared = Awaited<ReturnType<typeof prepare>>;

const termsOf = (brief: Brief) => brief.options as Calibration;

async function prepare(task: Task, { db, files, repository, runId }: JobContext) {
  // Hundreds of checkouts would fill the disk. Their work is saved, and they can be made again.
  const isDone = and(eq(agents.status, 'idle'), eq(agents.unsaved, false), gt(agents.messageCount, 0));
  const done = await db
    .select({ id: agents.id })
    .from(agents)
    .where(and(eq(agents.runId, runId), isDone));
  for (const { id } of done) await files.removeCheckout(id);
  return { base: await importTask(files, repository ?? '', task), at: Date.now() };
}

function nextTask(state: Progress, brief: Brief): Step<Progress> {
  const terms = termsOf(brief);
  const [next] = attemptsLeft(terms, state.scores);
  const task = terms.tasks.find(({ id }) => id === next?.task);
  if (task)
    return { state: { ...state, task: task.id }, effects: [{ type: 'job', job: 'prepare', input: task }] };

  const findings = findingsOf(terms, [...terms.known, ...state.scores]);
  const report =
    findings?.sentence ?? 'Fewer than two shapes finished an attempt, so there is nothing to compare.';
  const ending = findings ? 'finished' : 'failed';
  return {
    state: { ...state, task: null },
    effects: [{ type: 'finish', ending, report, commit: brief.base, attempt: null, outcome: null }],
  };
}

function beginTask(state: Progress, task: Task, { base, at }: Prepared, brief: Brief): Step<Progress> {
  const terms = termsOf(brief);
  const [next] = attemptsLeft(terms, state.scores);
  const began = [...state.began, at];
  const runners = terms.entrants
    .map((entrant, index) => ({ ...entrant, handle: `task${began.length}.shape${index + 1}` }))
    .filter(({ shape }) => next?.shapes.includes(shapeKey(shape)));
  const attempts = runners.map(({ handle, shape, capUsd }): Effect & Terms => ({
    type: 'delegate',
    handle,
    task: task.need,
    notes: '',
    ladder: [shape],
    start: task.parent,
    base,
    referee: refereeOf(terms.referee, task),
    // Whatever its message says, a commit that turns tests green mends behaviour or adds some.
    taskType: guessTaskType(task) === 'bugfix' ? 'bugfix' : 'feature',
    cap: fromUsd(capUsd ?? 0),
  }));
  const out = runners.map(({ handle, shape }) => ({ handle, shape: shapeKey(shape) }));
  return {
    state: { ...state, began, out },
    effects: [{ type: 'note', text: `Task ${began.length}: ${oneLine(task.need, 120)}` }, ...attempts],
  };
}

/** A runaway makes no payoff row, but here it counts against its shape: it took the money and solved nothing. */
function successOf({ outcome, report }: Returned): boolean | null {
  if (outcome === 'pass' || outcome === 'fail') return outcome === 'pass';
  return report === OVER_ITS_CAP ? false : null;
}

function score(state: Progress, event: Returned, brief: Brief): Step<Progress> {
  const attempt = state.out.find(({ handle }) => handle === event.handle);
  if (!attempt || !state.task) return { state, effects: [] };
  const result = {
    task: state.task,
    shape: attempt.shape,
    success: successOf(event),
    costUsd: toUsd(event.cost),
  };
  const next = {
    ...state,
    scores: [...state.scores, result],
    out: state.out.filter((each) => each !== attempt),
  };
  return next.out.length > 0 ? { state: next, effects: [] } : nextTask(next, brief);
}

/** Races shapes over tasks from the project's history, one task at a time, until the answer is clear. */
export const calibration: Pattern<Progress> = {
  followUp: 'solo',
  forgetful: true,
  jobs: { prepare },

  start(brief) {
    const { state, effects } = nextTask({ scores: [], task: null, out: [], began: [] }, brief);
    return { state, effects: [hireIdleHead(brief), ...effects] };
  },

  react(state, event, brief) {
    if (event.type === 'done') return beginTask(state, event.input as Task, event.output as Prepared, brief);
    return event.type === 'returned' ? score(state, event, brief) : { state, effects: [] };
  },

  board(state, brief) {
    const terms = termsOf(brief);
    const race = raceAt(terms.care, terms, [...terms.known, ...state.scores]);
    const [leader, contenders] = [race.leader, race.contenders()];
    const entries = terms.entrants.map(({ shape, label }): Entry => {
      const key = shapeKey(shape);
      const results = race.resultsOf(key);
      const standing = state.task ? 'pending' : key === leader ? 'chosen' : 'done';
      return {
        handle: state.out.find((attempt) => attempt.shape === key)?.handle ?? brief.head,
        label,
        text: `Solved ${results.filter(({ success }) => success).length} of ${results.length}.`,
        mark: contenders.includes(key) ? standing : 'out',
      };
    });
    return { phase: state.task ? describeProgress(terms, state) : 'Calibrated', entries };
  },
};
