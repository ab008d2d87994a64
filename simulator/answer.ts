import { randomUUID } from 'node:crypto';
import type Anthropic from '@anthropic-ai/sdk';
import { type Block, textOf } from './body';
import type { Move } from './moves';
import { countTokens, sign } from './prompt';

/** A block of the reply, and the text that its deltas spell out. */
export interface Piece {
  block: Exclude<Block, { type: 'tool_result' | 'image' }>;
  streamed: string;
}

export interface Answer {
  pieces: Piece[];
  outputTokens: number;
  stopReason: Anthropic.StopReason;
}

interface Terms {
  promptDigest: string;
  maxTokens: number;
  bytesPerToken: number;
}

export const newId = (kind: string): string => `${kind}_${randomUUID().replaceAll('-', '')}`;

function visiblePieces({
  tools = [],
  fault,
  text = fault && !tools.length ? 'Done.' : undefined,
}: Move): Piece[] {
  const calls = tools.map(({ name, input }): Piece => {
    const block = { type: 'tool_use', id: newId('toolu'), name, input: { ...input } } as const;
    return { block: { ...block, caller: { type: 'direct' } }, streamed: JSON.stringify(input) };
  });
  return text === undefined ? calls : [{ block: { type: 'text', text }, streamed: text }, ...calls];
}

/** What is left of a piece when max_tokens falls inside it. */
function cut({ block, streamed }: Piece, bytes: number): Piece {
  const start = (room: number) =>
    streamed.slice(0, new TextEncoder().encodeInto(streamed, new Uint8Array(Math.max(0, room))).read);
  if (block.type === 'tool_use')
    return { block: { ...block, input: {} }, streamed: start(bytes - block.name.length - 1) };
  const text = start(bytes);
  return {
    block: block.type === 'text' ? { ...block, text } : { ...block, thinking: text, signature: '' },
    streamed: text,
  };
}

/** Turns a move into content, thinking first, and cuts it off at max_tokens. */
export function compose(move: Move, { promptDigest, maxTokens, bytesPerToken }: Terms): Answer {
  const size = (piece: Piece) => countTokens(textOf(piece.block), bytesPerToken);
  const thinking = (move.thinking ?? '').toWellFormed();
  const visible = visiblePieces(move);
  const shown = visible.reduce((sum, piece) => sum + size(piece), countTokens(thinking, bytesPerToken));
  const hidden = Math.max(0, (move.outputTokens ?? 0) - shown);
  const thought: Piece = {
    block: { type: 'thinking', thinking, signature: sign(promptDigest, thinking, hidden) },
    streamed: thinking,
  };

  const pieces: Piece[] = [];
  let room = maxTokens - hidden;
  for (const piece of move.thinking === null ? visible : [thought, ...visible]) {
    if (size(piece) > room) {
      pieces.push(cut(piece, room * bytesPerToken));
      return { pieces, outputTokens: maxTokens, stopReason: 'max_tokens' };
    }
    pieces.push(piece);
    room -= size(piece);
  }
  const stopReason = move.stopReason ?? (move.tools?.length ? 'tool_use' : 'end_turn');
  return { pieces, outputTokens: Math.min(maxTokens, shown + hidden), stopReason };
}
