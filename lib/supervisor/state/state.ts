import { eq } from 'drizzle-orm';
import type { Event } from '@/lib/core/event';
import { notFound } from '@/lib/core/problem';
import type { PatternName, TrafficKind } from '@/lib/core/words';
import type { QueuedJob } from '@/lib/db/commit';
import type { Db } from '@/lib/db/db';
import { into, Rows, type Writes } from '@/lib/db/rows';
import { charges, leases, reservations } from '@/lib/db/schema/ledger';
import * as tables from '@/lib/db/schema/teams';
import { type Charge, type Lease, Ledger, type Reservation } from '@/lib/ledger/ledger';
import type { Pattern, PatternEvent } from '@/lib/supervisor/pattern';
import type { Agent, Assignment, Card, Chore, Letter, Line, Run, Seat, StoredMessage, Team } from './records';

export type Patterns = Record<PatternName, Pattern>;

export interface Stored {
  team: Team;
  run: Run;
  agents: Agent[];
  mail: Letter[];
  assignments: Assignment[];
  seats: Seat[];
  cards: Card[];
  chores: Chore[];
  leases: Lease[];
  reservations: Reservation[];
}

/** What a rule leaves for `settle`, which keeps patterns from being re-entered half way through a step. */
export type Agendum =
  { do: 'begin'; assignmentId: string } | { do: 'tell'; assignmentId: string; event: PatternEvent };

/** What a change adds beyond its edits. All of it commits with them, or not at all. */
class Outbox {
  readonly messages: StoredMessage[] = [];
  readonly traffic: Line[] = [];
  readonly charges: Charge[] = [];
  readonly jobs = new Map<string, QueuedJob>();
  /** Writes to other tables, in the same transaction. */
  readonly extras: ((tx: Db) => Promise<unknown>)[] = [];
  /** Published once the change has committed. */
  readonly events: Event[] = [];
}

/** One run and its team, in memory. Every rule of the supervisor is a plain function over this. */
export class RunState {
  readonly team: Team;
  readonly run: Run;
  /** The whole team, members who have no part in this run included. */
  readonly agents: Rows<Agent>;
  readonly mail: Rows<Letter>;
  readonly assignments: Rows<Assignment>;
  readonly seats: Rows<Seat>;
  readonly cards: Rows<Card>;
  readonly chores: Rows<Chore>;
  readonly ledger: Ledger;
  readonly agenda: Agendum[] = [];
  outbox = new Outbox();

  private readonly runs: Rows<Run>;
  private readonly leases: Rows<Lease>;
  private readonly reservations: Rows<Reservation>;
  private readonly byHandle: Map<string, Agent>;

  constructor(
    stored: Stored,
    readonly patterns: Patterns,
  ) {
    this.team = stored.team;
    this.run = stored.run;
    this.runs = new Rows(tables.runs, [stored.run]);
    this.agents = new Rows(tables.agents, stored.agents);
    this.mail = new Rows(tables.mail, stored.mail);
    this.assignments = new Rows(tables.assignments, stored.assignments);
    this.seats = new Rows(tables.seats, stored.seats);
    this.cards = new Rows(tables.cards, stored.cards);
    this.chores = new Rows(tables.chores, stored.chores);
    this.leases = new Rows(leases, stored.leases);
    this.reservations = new Rows(reservations, stored.reservations);
    this.ledger = new Ledger(this.run.id, this.leases, this.reservations, (charge) => {
      this.outbox.charges.push(charge);
    });
    this.byHandle = new Map(stored.agents.map((agent) => [agent.handle, agent]));
  }

  editRun(patch: Partial<Run>): void {
    this.runs.edit(this.run, patch);
  }

  editTeam(patch: Partial<Team>): void {
    const { id } = Object.assign(this.team, patch);
    this.outbox.extras.push((tx) => tx.update(tables.teams).set(patch).where(eq(tables.teams.id, id)));
  }

  addAgent(agent: Agent): Agent {
    this.byHandle.set(agent.handle, agent);
    return this.agents.add(agent);
  }

  findAgent(handle: string): Agent | undefined {
    return this.byHandle.get(handle);
  }

  agent(handle: string): Agent {
    const agent = this.findAgent(handle);
    if (agent) return agent;
    const known = [...this.byHandle.keys()].slice(0, 20).map((each) => `@${each}`);
    throw notFound(`There is no @${handle} on this team. It has ${known.join(', ') || 'no members yet'}.`);
  }

  /** The agents that have a turn in progress or something outstanding in this run. */
  busy(): Agent[] {
    return this.agents.filter((agent) => agent.status !== 'idle' && agent.runId === this.run.id);
  }

  assignmentOf(agent: Agent): Assignment {
    return this.assignments.get(agent.assignmentId);
  }

  leaseOf(agent: Agent): Lease {
    return this.ledger.lease(this.assignmentOf(agent).leaseId);
  }

  seatOf(agent: Agent): Seat {
    const id = `${this.run.id}/${agent.id}`;
    const empty = { id, runId: this.run.id, agentId: agent.id, spent: 0, calls: 0, reportSeq: null };
    return this.seats.lookUp(id) ?? this.seats.add({ ...empty, strays: null });
  }

  /** Adds a Traffic line, and returns its number. */
  log(from: string, to: string, kind: TrafficKind, text: string): number {
    const seq = this.run.trafficCount + 1;
    this.editRun({ trafficCount: seq });
    this.outbox.traffic.push({ runId: this.run.id, seq, from, to, kind, text, at: new Date() });
    return seq;
  }

  /** Everything that has changed since the last time this was called. */
  takeChanges(): { writes: Writes[]; outbox: Outbox } {
    const { outbox, runs, agents, mail, assignments, seats, cards, chores, leases, reservations } = this;
    this.outbox = new Outbox();
    const edited = [runs, agents, mail, assignments, seats, cards, chores, leases, reservations];
    const writes: Writes[] = [
      ...edited.map((rows) => rows.takeWrites()),
      into(tables.messages, outbox.messages),
      into(tables.traffic, outbox.traffic),
      into(charges, outbox.charges),
    ];
    return { writes, outbox };
  }
}
