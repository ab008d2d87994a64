import { z } from 'zod';
import type { Money } from '@/lib/core/money';
import { badInput } from '@/lib/core/problem';
import { prompt } from '@/lib/core/prompt';
import type { ToolDefinition } from '@/lib/model/types';
import type { Checkout, TeamFiles } from '@/lib/workspace/types';
import type { CardDraft } from './cards/cards';
import type { Kit } from './pattern';
import type { Provider, Services } from './services';
import type { Agent, Run, Team } from './state/records';
import type { RunState } from './state/state';

export interface ToolContext {
  readonly services: Services;
  readonly provider: Provider;
  /** These three are as they were when the call began. */
  readonly team: Team;
  readonly run: Run;
  readonly agent: Agent;
  readonly files: TeamFiles;
  readonly signal: AbortSignal;
  /** The owner has approved the card that this call raised. */
  readonly permitted: boolean;
  /** Made on first use, so that an agent who only talks needs no files. */
  checkout(): Promise<Checkout>;
  /** The commit that holds the agent's work so far. */
  save(): Promise<string>;
  /** Books a fixed price to the agent's lease, before the thing is bought. False when it cannot be afforded. */
  pay(what: string, price: Money): Promise<boolean>;
  read<T>(look: (state: RunState, agent: Agent) => T): Promise<T>;
}

/** The text for the model, or a card. The call is made again once the owner has approved the card. */
export type Answer = string | { card: CardDraft };

/** A change to the run. It commits together with the call's result, so it happens exactly once. */
export type Act = (state: RunState, agent: Agent) => Answer;

interface Traits {
  name: string;
  kits: Kit[];
  /** `writes` changes the checkout, so is never run twice. `talks` is no sign of progress. */
  effect: 'reads' | 'writes' | 'talks';
  /** Asked once, when a conversation's tools are frozen. */
  isOffered?(context: ToolContext): boolean;
}

/** A mistake that the model can mend is thrown as a `Problem`, and becomes an error result. */
export interface Tool extends Traits {
  definition(): ToolDefinition;
  /** A few words for the org chart. */
  activity(input: unknown): string;
  run(input: unknown, context: ToolContext): Promise<Answer | Act>;
}

interface Typed<Input> extends Traits {
  input: z.ZodType<Input>;
  activity(input: Input): string;
  run(input: Input, context: ToolContext): Promise<Answer | Act> | Act;
}

function describe(name: string, schema: z.ZodType): ToolDefinition {
  const { $schema: _, ...shape } = z.toJSONSchema(schema, { io: 'input' });
  return { name, description: prompt(`tools/${name}`), input_schema: { ...shape, type: 'object' } };
}

/** Models write null for what they leave out. */
const withoutNulls = (input: unknown): unknown =>
  JSON.parse(JSON.stringify(input ?? {}), (_key, value) => value ?? undefined);

/** Its description is `prompts/tools/<name>.md`. */
export function defineTool<Input>({ input: schema, activity, run, ...traits }: Typed<Input>): Tool {
  let definition: ToolDefinition | undefined;
  return {
    ...traits,
    definition() {
      definition ??= describe(traits.name, schema);
      return definition;
    },
    activity(input) {
      const parsed = schema.safeParse(withoutNulls(input));
      return parsed.success ? activity(parsed.data) : `Calling ${traits.name}`;
    },
    async run(input, context) {
      const parsed = schema.safeParse(withoutNulls(input));
      if (!parsed.success)
        throw badInput(`The input of ${traits.name} is wrong.\n${z.prettifyError(parsed.error)}`);
      return run(parsed.data, context);
    },
  };
}
