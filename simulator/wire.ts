import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Answer, newId, type Piece } from './answer';
import type { Body } from './body';
import type { Move } from './moves';
import type { Tokens } from './prices';
import { OVERLOADED, type Refusal } from './refusal';

export interface Delivery {
  body: Body;
  move: Move;
  answer: Answer;
  tokens: Tokens;
  usOnly: boolean;
}

/** Unreferenced, so that a reply nobody waits for any more cannot keep the process alive. */
export const pause = (ms: number) => sleep(ms, undefined, { ref: false });

export function sendJson(response: ServerResponse, status: number, value: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
}

function usageOf({ move, tokens, usOnly }: Delivery, outputTokens: number) {
  if (move.fault === 'no-usage') return undefined;
  return {
    input_tokens: tokens.input,
    cache_creation_input_tokens: tokens.cacheWrite5m + tokens.cacheWrite1h,
    cache_read_input_tokens: tokens.cacheRead,
    cache_creation: {
      ephemeral_5m_input_tokens: tokens.cacheWrite5m,
      ephemeral_1h_input_tokens: tokens.cacheWrite1h,
    },
    output_tokens: outputTokens,
    inference_geo: usOnly ? 'us' : 'global',
  };
}

const emptyMessage = (delivery: Delivery) => ({
  id: newId('msg'),
  type: 'message',
  role: 'assistant',
  model: delivery.body.model,
  content: [],
  stop_reason: null,
  stop_sequence: null,
  usage: usageOf(delivery, Math.min(1, delivery.tokens.output)),
});

const frame = (type: string, fields: object = {}): string =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

function beginStream(response: ServerResponse): void {
  if (response.headersSent) return;
  response.writeHead(200, {
    'content-type': 'text/event-stream; charset=utf-8',
    'cache-control': 'no-cache',
  });
}

export function sendPing(response: ServerResponse): void {
  beginStream(response);
  response.write(frame('ping'));
}

/** For a stream that has begun, and so can no longer have the refusal's status. */
export function endWithError(response: ServerResponse, { body }: Refusal): void {
  response.end(frame('error', body));
}

function opening({ block, streamed }: Piece): [emptyBlock: object, deltas: object[]] {
  const chunks = streamed.match(/.{1,48}/gsu) ?? [];
  switch (block.type) {
    case 'text':
      return [{ ...block, text: '' }, chunks.map((text) => ({ type: 'text_delta', text }))];
    case 'tool_use':
      return [
        { ...block, input: {} },
        chunks.map((json) => ({ type: 'input_json_delta', partial_json: json })),
      ];
    case 'thinking': {
      const deltas = chunks.map((thinking) => ({ type: 'thinking_delta', thinking }));
      const seal = block.signature ? [{ type: 'signature_delta', signature: block.signature }] : [];
      return [{ ...block, thinking: '', signature: '' }, [...deltas, ...seal]];
    }
  }
}

async function sendStream(response: ServerResponse, delivery: Delivery): Promise<void> {
  const { move, answer } = delivery;
  // Frames with no pause between them leave in one write.
  let unsent = frame('message_start', { message: emptyMessage(delivery) }) + frame('ping');
  async function flushAndPause(ms: number): Promise<void> {
    if (response.destroyed) return;
    response.write(unsent);
    unsent = '';
    await pause(ms);
  }

  beginStream(response);
  if (move.fault === 'stall') return flushAndPause(0);
  if (move.delayMs) await flushAndPause(move.delayMs);
  for (const [index, piece] of answer.pieces.entries()) {
    const [content_block, deltas] = opening(piece);
    unsent += frame('content_block_start', { index, content_block });
    for (const delta of deltas) {
      unsent += frame('content_block_delta', { index, delta });
      if (move.paceMs) await flushAndPause(move.paceMs);
    }
    unsent += frame('content_block_stop', { index });
  }

  if (move.fault === 'cut-stream') response.write(unsent, () => response.destroy());
  else if (move.fault === 'stream-error') response.end(unsent + frame('error', OVERLOADED.body));
  else {
    const delta = { stop_reason: answer.stopReason, stop_sequence: null };
    const usage = move.fault === 'no-usage' ? undefined : { output_tokens: answer.outputTokens };
    response.end(unsent + frame('message_delta', { delta, usage }) + frame('message_stop'));
  }
}

async function sendWhole(response: ServerResponse, delivery: Delivery): Promise<void> {
  const { move, answer } = delivery;
  if (move.delayMs) await pause(move.delayMs);
  if (move.fault === 'cut-stream' || move.fault === 'stream-error') response.destroy();
  else if (move.fault !== 'stall') {
    sendJson(response, 200, {
      ...emptyMessage(delivery),
      content: answer.pieces.map((piece) => piece.block),
      stop_reason: answer.stopReason,
      usage: usageOf(delivery, answer.outputTokens),
    });
  }
}

export const deliver = (response: ServerResponse, delivery: Delivery): Promise<void> =>
  (delivery.body.stream ? sendStream : sendWhole)(response, delivery);
