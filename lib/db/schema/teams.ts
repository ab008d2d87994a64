import { sql } from 'drizzle-orm';
import { boolean, index, integer, pgTable, primaryKey, text, uniqueIndex } from 'drizzle-orm/pg-core';
import type { AgentStatus, Effort, Outcome, PatternName, RunStatus, TrafficKind } from '@/lib/core/words';
import { createdAt, exactJson, moment, money, prose } from '@/lib/db/columns';
import { searchable } from '@/lib/db/searchable';
import type { Block, ToolDefinition } from '@/lib/model/types';
import type { Assessment, Plan, PlanRequest } from '@/lib/planner/types';
import type { CardDetail, CardStatus } from '@/lib/supervisor/cards/card-detail';
import type { Delivery } from '@/lib/supervisor/delivery/types';
import type { Brief, Kit, Result } from '@/lib/supervisor/pattern';
import type { Attempt, Errand, Move, Next, Question, Wait, Wakes } from '@/lib/supervisor/state/progress';
import type { SeatStrays } from '@/lib/supervisor/strays/types';
import type { Check, Referee } from '@/lib/verify/types';

/** Who may run a turn or a chore. A new fence makes every write of the former claimant fail. */
const claim = () => ({
  fence: integer().notNull(),
  claimed: boolean().notNull(),
  /** Work that is neither done nor renewed by then is queued again. Null when there is none. */
  dueAt: moment(),
  /** How many times in a row it has been started again. */
  failures: integer().notNull(),
});

const runId = () =>
  text()
    .notNull()
    .references(() => runs.id);

export const teams = pgTable('teams', {
  id: text().primaryKey(),
  name: prose().notNull(),
  project: prose(),
  repository: prose(),
  /** The folder that it works in, from the top of the repository. Null for the top. */
  folder: prose(),
  hires: text().$type<'ask' | 'auto'>().notNull(),
  allowedHosts: exactJson<string[]>().notNull(),
  demo: boolean().notNull(),
  /** The data folder that it was made from, where its repository is. Null: there is only one. */
  machine: text(),
  /** Its work is copied through the database, so that any machine can take a turn. */
  travels: boolean().notNull().default(false),
  /** Its project copies in files that only its own machine has, so it takes every turn there. */
  staysHome: boolean().notNull().default(false),
  /** Every change to the team or its runs moves this, which puts them all in one order. */
  version: integer().notNull(),
  createdAt: createdAt(),
});

export const runs = pgTable(
  'runs',
  {
    id: text().primaryKey(),
    teamId: text()
      .notNull()
      .references(() => teams.id),
    /** Only a plan was asked for. The run exists to account for the planner's call, and is never listed. */
    planOnly: boolean().notNull(),
    head: text().notNull(),
    request: exactJson<PlanRequest>().notNull(),
    assessment: exactJson<Assessment>(),
    plan: exactJson<Plan>().notNull(),
    /** A pattern that the owner chose to open the run with, and what the first pattern is told. */
    opening: text().$type<PatternName>(),
    options: exactJson<unknown>(),
    /** In place of the project's. Empty is none. */
    setup: prose(),
    /** Agents may read any public host with no card. */
    anyHost: boolean().notNull().default(false),
    /** The folders below the top that have instructions of their own. */
    guidedFolders: exactJson<string[]>(),
    /** The provider has asked for a pause, which the whole team takes together. */
    calmUntil: moment(),
    /** When it last asked for its part of the daily and monthly caps, and how often it has given that back. */
    grantedAt: moment(),
    grantReturns: integer().notNull().default(0),
    /** Set while only those caps hold it: the least with which it could go on. */
    needsGrant: money(),
    greenBefore: boolean().notNull().default(false),
    /** The owner has said that what looks like a gap in the environment is the code's to mend. */
    ignoresGaps: boolean().notNull().default(false),
    referee: exactJson<Referee>(),
    judge: prose(),
    status: text().$type<RunStatus>().notNull(),
    wrappingUp: boolean().notNull().default(false),
    trafficCount: integer().notNull().default(0),
    planningCost: money().notNull().default(0),
    branch: prose(),
    baseRef: prose(),
    /** What the referee compares with. */
    base: text(),
    /** What agents start from: the base, less any files that are held out. */
    start: text(),
    outcome: text().$type<Outcome>(),
    report: prose(),
    commit: text(),
    check: exactJson<Check>(),
    veto: prose(),
    /** What a verdict from the owner would be a payoff row about. */
    attempt: exactJson<Attempt>(),
    mergedAs: text(),
    delivery: exactJson<Delivery>(),
    createdAt: createdAt(),
    approvedAt: moment(),
    endedAt: moment(),
  },
  (run) => [
    index().on(run.createdAt),
    index().on(run.endedAt),
    index().on(run.teamId, run.createdAt),
    uniqueIndex('one_live_run_a_team').on(run.teamId).where(sql`ended_at is null`),
  ],
);

/** A need and its shape, given to a head agent: the run's own, a hire's, or a follow-up. */
export const assignments = pgTable(
  'assignments',
  {
    id: text().primaryKey(),
    runId: runId(),
    position: integer().notNull(),
    head: text().notNull(),
    /** A manager's handle, or null for the owner. */
    reportsTo: text(),
    /** The assignment whose pattern delegated this one, and hears of its result. */
    parentId: text(),
    leaseId: text().notNull(),
    status: text().$type<'proposed' | 'open' | 'closed'>().notNull(),
    plan: exactJson<Plan>().notNull(),
    referee: exactJson<Referee>(),
    /** What the referee compares with. It differs from the brief's base when files are held out. */
    base: text().notNull(),
    brief: exactJson<Brief>().notNull(),
    state: exactJson<unknown>(),
    result: exactJson<Result>(),
    /** By handle: how often a failed check has gone back to that member, and the last that did. */
    repairs: exactJson<Record<string, { count: number; check: Check }>>(),
    /** A follow-up was steered along the way, so its outcome says nothing of its shape. */
    measured: boolean().notNull(),
    spentBefore: money().notNull(),
    createdAt: createdAt(),
  },
  (assignment) => [index().on(assignment.runId)],
);

export const agents = pgTable(
  'agents',
  {
    id: text().primaryKey(),
    teamId: text()
      .notNull()
      .references(() => teams.id),
    position: integer().notNull(),
    handle: text().notNull(),
    manager: text(),
    role: text().notNull(),
    kit: text().$type<Kit>().notNull(),
    model: prose().notNull(),
    effort: text().$type<Effort>().notNull(),
    /** The lease it was hired with. Null: it draws on its manager's as it goes. */
    allowance: money(),

    runId: runId(),
    assignmentId: text().notNull(),
    status: text().$type<AgentStatus>().notNull(),
    wait: exactJson<Wait>(),
    activity: prose().notNull(),
    next: exactJson<Next>().notNull(),
    question: exactJson<Question>(),
    ...claim(),

    briefingId: text(),
    messageCount: integer().notNull(),
    /** Earlier messages were summarised, or belong to another model. They stay for the transcript. */
    contextStart: integer().notNull(),
    /** An upper bound on the input of its next call. */
    contextTokens: integer().notNull(),
    /** The folders whose instructions are in its context. */
    entered: exactJson<string[]>(),

    commit: text().notNull(),
    unsaved: boolean().notNull(),
    /** In a team that travels, the machine whose checkout is the current one. */
    machine: text(),
    move: exactJson<Move>(),

    /** Money kept back for its wrap-up call. */
    kept: money().notNull(),
    warned: boolean().notNull(),
    /** Set once it has been asked to wind down. */
    stepsLeft: integer(),
    /** Directives between it and its manager since it last did anything new, and a digest of that. */
    rounds: integer().notNull(),
    lastWork: text().notNull(),
    createdAt: createdAt(),
  },
  (agent) => [
    uniqueIndex().on(agent.teamId, agent.handle),
    index().on(agent.dueAt).where(sql`due_at is not null`),
  ],
);

/** An agent's part in one run. */
export const seats = pgTable(
  'seats',
  {
    id: text().primaryKey(),
    runId: runId(),
    agentId: text().notNull(),
    spent: money().notNull(),
    calls: integer().notNull(),
    /** The Traffic line in which it last reported. */
    reportSeq: integer(),
    strays: exactJson<SeatStrays>(),
  },
  (seat) => [index().on(seat.runId), index().on(seat.agentId)],
);

/** A system prompt and tools, frozen because thinking signatures bind them. The id is their digest. */
export const briefings = pgTable('briefings', {
  id: text().primaryKey(),
  system: prose().notNull(),
  tools: exactJson<ToolDefinition[]>().notNull(),
});

export const messages = pgTable(
  'messages',
  {
    agentId: text().notNull(),
    seq: integer().notNull(),
    role: text().$type<'user' | 'assistant'>().notNull(),
    content: exactJson<Block[]>().notNull(),
    at: createdAt(),
  },
  (message) => [primaryKey({ columns: [message.agentId, message.seq] })],
);

/** What an agent has yet to read. A row leaves in the commit that puts it in the conversation. */
export const mail = pgTable(
  'mail',
  {
    id: text().primaryKey(),
    teamId: text().notNull(),
    position: integer().notNull(),
    agentId: text().notNull(),
    text: prose().notNull(),
    enclosures: exactJson<Block[]>(),
    wakes: text().$type<Wakes>().notNull(),
    at: createdAt(),
  },
  (letter) => [index().on(letter.teamId)],
);

export const traffic = pgTable(
  'traffic',
  {
    runId: runId(),
    seq: integer().notNull(),
    from: text().notNull(),
    to: text().notNull(),
    kind: text().$type<TrafficKind>().notNull(),
    text: prose().notNull(),
    at: createdAt(),
  },
  (line) => [
    primaryKey({ columns: [line.runId, line.seq] }),
    // Every search reads the pending entries, and the embedded database has no vacuum to empty them.
    index('traffic_words').using('gin', searchable(line.text)).with({ gin_pending_list_limit: 256 }),
  ],
);

export const cards = pgTable(
  'cards',
  {
    id: text().primaryKey(),
    runId: runId(),
    position: integer().notNull(),
    status: text().$type<CardStatus>().notNull(),
    asker: text(),
    /** The chore that waits for this answer. */
    blocks: text(),
    title: prose().notNull(),
    recommendation: prose().notNull(),
    amount: money(),
    detail: exactJson<CardDetail>().notNull(),
    problem: prose(),
    answer: prose(),
    createdAt: createdAt(),
    answeredAt: moment(),
  },
  (card) => [index().on(card.runId), index().on(card.status).where(sql`status = 'open'`)],
);

/** Slow work that Headcount does itself: planning, the referee, git. A row leaves when it is done. */
export const chores = pgTable(
  'chores',
  {
    id: text().primaryKey(),
    runId: runId(),
    errand: exactJson<Errand>().notNull(),
    /** The owner has let its commands run without a sandbox. */
    permitted: boolean().notNull(),
    ...claim(),
  },
  (chore) => [index().on(chore.runId)],
);
