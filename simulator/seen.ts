import { type Block, type Body, textOf } from './body';

const joined = (blocks: Block[] = []): string => blocks.map(textOf).join('\n');

/** One accepted request, with the views of it that a script decides from. */
export class Seen {
  /** Filled in when the request is billed. */
  costNanos = 0;

  constructor(
    readonly body: Body,
    /** Fires when the response is over. Before the script has answered, that means the client has left. */
    readonly closed: AbortSignal,
  ) {}

  get model(): string {
    return this.body.model;
  }

  get system(): string {
    return joined(this.body.system);
  }

  get tools(): string[] {
    return this.body.tools?.map((tool) => tool.name) ?? [];
  }

  get firstText(): string {
    return joined(this.body.messages[0]?.content);
  }

  /** The text and tool results of the last user message. */
  get lastText(): string {
    return joined(this.body.messages.at(-1)?.content);
  }

  /** All that the model could read: system prompt, messages, tool calls and their results. */
  get allText(): string {
    return [this.system, ...this.body.messages.map((turn) => joined(turn.content))].join('\n');
  }

  /** How many times the model has answered in this conversation. */
  get step(): number {
    return this.body.messages.filter((turn) => turn.role === 'assistant').length;
  }
}
