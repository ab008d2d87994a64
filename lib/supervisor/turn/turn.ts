import { and, eq, gt } from 'drizzle-orm';
import type { Money } from '@/lib/core/money';
import { messageOf, refused } from '@/lib/core/problem';
import { oneLine } from '@/lib/core/text';
import { briefings, messages } from '@/lib/db/schema/teams';
import { findModel } from '@/lib/model/catalog';
import type { Model } from '@/lib/model/types';
import { checkoutEnvironment } from '@/lib/supervisor/cards/confinement';
import type { Grip } from '@/lib/supervisor/claims/grip';
import { pay } from '@/lib/supervisor/money/funding';
import type { Provider, Services } from '@/lib/supervisor/services';
import type { Agent, Briefing, Run, StoredMessage, Team } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import type { Tool, ToolContext } from '@/lib/supervisor/tool';
import type { Checkout, Environment, TeamFiles } from '@/lib/workspace/types';
import { advance, handBack, type Step } from './advance';

/** The checkout could not be made. That is the project's fault, so the model is not told to mend it. */
export class NoCheckout extends Error {}

/** What a step found out, as a change to the run. */
export type Outcome = (state: RunState, agent: Agent) => void;

/** What one process holds in memory while it runs a turn. It can all be read from the database again. */
export class Turn implements ToolContext {
  readonly files: TeamFiles;
  readonly signal: AbortSignal;
  private environment?: Environment;

  private constructor(
    readonly services: Services,
    readonly grip: Grip,
    readonly provider: Provider,
    readonly tools: Tool[],
    public team: Team,
    public run: Run,
    public agent: Agent,
    /** The conversation as the model is sent it. */
    public messages: StoredMessage[],
    public briefing: Briefing | undefined,
  ) {
    this.files = services.workspace.team(team.id);
    this.signal = grip.signal;
  }

  static async open(services: Services, grip: Grip, { team, run, agent }: Snapshot): Promise<Turn> {
    const { db } = services;
    const { id, contextStart, messageCount, briefingId } = agent;
    const inContext = and(eq(messages.agentId, id), gt(messages.seq, contextStart));
    const [provider, tools, conversation, [briefing]] = await Promise.all([
      services.providerFor(team),
      services.toolsFor(team),
      messageCount > contextStart ? db.select().from(messages).where(inContext).orderBy(messages.seq) : [],
      briefingId ? db.select().from(briefings).where(eq(briefings.id, briefingId)) : [],
    ]);
    return new Turn(services, grip, provider, tools, team, run, agent, conversation, briefing);
  }

  get model(): Model {
    return findModel(this.provider.catalog, this.agent.model);
  }

  get permitted(): boolean {
    return this.agent.next.do === 'tools' && this.agent.next.permitted === true;
  }

  /** Commits what a step found together with the start of the next. Null when the turn is over. */
  async commit(outcome: Outcome): Promise<Step | null> {
    const { id, fence } = this.grip;
    const { step, added, snapshot } = await this.grip.change((state) => {
      const agent = state.agents.get(id);
      const before = state.outbox.messages.length;
      const addedSoFar = () =>
        state.outbox.messages.slice(before).filter((message) => message.agentId === id);
      outcome(state, agent);
      if (this.grip.isLeaving && agent.fence === fence) handBack(state, agent);
      const conversation = [...this.messages, ...addedSoFar()];
      const step = agent.fence === fence ? advance(state, agent, this, conversation) : null;
      return { step, added: addedSoFar(), snapshot: snapshotOf(state, id) };
    });
    Object.assign(this, snapshot);
    this.messages = [...this.messages, ...added].filter((message) => message.seq > this.agent.contextStart);
    return step;
  }

  read<T>(look: (state: RunState, agent: Agent) => T): Promise<T> {
    return this.grip.changes.read(this.grip.runId, (state) => look(state, state.agents.get(this.grip.id)));
  }

  pay(what: string, price: Money): Promise<boolean> {
    return this.grip.change((state) => pay(state, state.agents.get(this.grip.id), what, price));
  }

  async checkout(): Promise<Checkout> {
    const { id, commit } = this.agent;
    this.environment ??= await this.services.environmentFor(this.team, this.run);
    // A registry or a forge that commands may reach would have a past commit's solution.
    const offline = this.services.patterns[this.run.plan.pattern].forgetful && { allowedHosts: [] };
    const environment = checkoutEnvironment(this.services, { ...this.environment, ...offline });
    return this.files.checkout(id, { commit, environment, signal: this.signal }).catch((error) => {
      throw new NoCheckout(messageOf(error));
    });
  }

  async save(): Promise<string> {
    const { id, handle, commit, unsaved } = this.agent;
    const checkout = unsaved ? await this.files.existingCheckout(id) : null;
    if (!checkout) return commit;
    // A follow-up's own task is a letter.
    const task = await this.read((state, agent) => {
      const { head } = state.assignmentOf(agent);
      return state.assignments.find((each) => each.head === head)?.brief.task ?? '';
    });
    return checkout.save(`${oneLine(task, 72)}\n\nBy @${handle}.`).catch((error) => {
      this.signal.throwIfAborted();
      throw refused(`The work of @${handle} could not be saved. ${messageOf(error)}`);
    });
  }
}

export type Snapshot = Pick<Turn, 'team' | 'run' | 'agent'>;

const snapshotOf = (state: RunState, agentId: string): Snapshot => ({
  team: { ...state.team },
  run: { ...state.run },
  agent: { ...state.agents.get(agentId) },
});
