import type Anthropic from '@anthropic-ai/sdk';
import type { Block, Reply } from './types';
import { readUsage } from './usage';

interface Draft {
  block: Anthropic.ContentBlock;
  inputJson: string;
}

function extend(draft: Draft, delta: Anthropic.RawContentBlockDelta): void {
  const { block } = draft;
  if (delta.type === 'input_json_delta') draft.inputJson += delta.partial_json;
  else if (delta.type === 'text_delta' && block.type === 'text') block.text += delta.text;
  else if (delta.type === 'thinking_delta' && block.type === 'thinking') block.thinking += delta.thinking;
  else if (delta.type === 'signature_delta' && block.type === 'thinking') block.signature = delta.signature;
}

function wellFormed(value: unknown): unknown {
  if (typeof value === 'string') return value.toWellFormed();
  if (Array.isArray(value)) return value.map(wellFormed);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key.toWellFormed(), wellFormed(item)]),
  );
}

/** A call that was cut off keeps its place, so that it can be answered, but none of its input. */
function toolInput(json: string): unknown {
  try {
    const input: unknown = JSON.parse(json);
    return typeof input === 'object' && input !== null && !Array.isArray(input) ? input : {};
  } catch {
    return {};
  }
}

const toolName = (name: string): string => name.replace(/[^\w-]/g, '_').slice(0, 128) || '_';

/** The block as it was received, less whatever the API would refuse to take back. */
function finish({ block, inputJson }: Draft): Block[] {
  switch (block.type) {
    case 'text':
      return block.text.trim() ? [{ ...block, text: block.text.toWellFormed() }] : [];
    case 'thinking':
      return block.signature ? [{ ...block, thinking: block.thinking.toWellFormed() }] : [];
    case 'tool_use':
      return [
        {
          ...block,
          name: toolName(block.name),
          input: wellFormed(inputJson ? toolInput(inputJson) : block.input),
        },
      ];
    default:
      return [block];
  }
}

/**
 * Gathers a stream's events into a reply. The SDK's own accumulator throws when a gateway reports
 * no usage, and guesses at the input of a tool call that was cut off.
 */
export class ReplyBuilder {
  private readonly drafts = new Map<number, Draft>();
  private firstUsage?: Anthropic.Usage;
  private lastUsage?: Anthropic.MessageDeltaUsage;
  private stopReason: Anthropic.StopReason | null = null;
  private stopped = false;

  add(event: Anthropic.RawMessageStreamEvent): void {
    switch (event.type) {
      case 'message_start':
        this.firstUsage = event.message.usage;
        break;
      case 'content_block_start':
        this.drafts.set(event.index, { block: event.content_block, inputJson: '' });
        break;
      case 'content_block_delta': {
        const draft = this.drafts.get(event.index);
        if (draft) extend(draft, event.delta);
        break;
      }
      case 'message_delta':
        this.stopReason = event.delta.stop_reason ?? this.stopReason;
        this.lastUsage = event.usage ?? this.lastUsage;
        break;
      case 'message_stop':
        this.stopped = true;
    }
  }

  /** Null until the provider has said that the message is whole. */
  reply(): Reply | null {
    if (!this.stopped || !this.stopReason) return null;
    return {
      type: 'reply',
      content: [...this.drafts.values()].flatMap(finish),
      stopReason: this.stopReason,
      usage: readUsage(this.firstUsage, this.lastUsage),
    };
  }
}
