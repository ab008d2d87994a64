import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { compose, newId } from './answer';
import { parseBody } from './body';
import { PromptCache } from './cache';
import type { Move } from './moves';
import { CONTEXT_TOKENS, chargeNanos, MAX_OUTPUT_TOKENS, TARIFFS, type Tariff } from './prices';
import { readPrompt } from './prompt';
import { HTTP_FAULTS, invalid, Refusal, tooLong } from './refusal';
import { checkConversation } from './rules';
import { Seen } from './seen';
import { deliver, endWithError, pause, sendJson, sendPing } from './wire';

export type { Move, Seen };
export type Script = (seen: Seen) => Move | Promise<Move>;

export interface SimulatorOptions {
  script: Script;
  apiKey?: string;
  /** The worst case bills a token per byte, all as cache writes, and the whole of max_tokens. */
  usage?: 'realistic' | 'worst-case';
  /** Acts as a workspace whose default is US-only inference. */
  usOnly?: boolean;
  port?: number;
  /** More models, or other prices for the known ones. */
  prices?: Record<string, Tariff>;
  /** False keeps `requests` and `rejections` empty, for a server that runs long. */
  record?: boolean;
  /** While the script has yet to answer a streamed request, the client gets a ping this often. */
  pingMs?: number;
}

export interface Simulator {
  url: string;
  apiKey: string;
  endpoint: { baseUrl: string; apiKey: string };
  /** Every request that reached the script, in order of arrival. */
  requests: Seen[];
  /** Why each broken request was refused. Scripted faults are not among them. */
  rejections: string[];
  billUsd(): number;
  billNanos(): number;
  close(): Promise<void>;
}

const MAX_BODY_BYTES = 32 * 1024 * 1024;

function checkEnvelope({ method, url = '', headers }: IncomingMessage, apiKey: string): void {
  if (method !== 'POST' || url.split('?')[0] !== '/v1/messages') {
    throw new Refusal(404, 'not_found_error', `Not found: ${method} ${url}`);
  }
  if (headers['x-api-key'] !== apiKey && headers.authorization !== `Bearer ${apiKey}`) {
    throw new Refusal(401, 'authentication_error', 'invalid API key');
  }
  if (!/^\d{4}-\d\d-\d\d$/.test(`${headers['anthropic-version']}`)) {
    throw invalid('anthropic-version: header is required, as a date');
  }
  if (!headers['content-type']?.startsWith('application/json')) throw invalid('content-type: must be JSON');
  if (Number(headers['content-length']) > MAX_BODY_BYTES) {
    throw new Refusal(413, 'request_too_large', 'Request exceeds the maximum size');
  }
}

/** A strict Messages API server on loopback, whose model is `script`. See docs/simulator.md. */
export async function startSimulator(options: SimulatorOptions): Promise<Simulator> {
  const { script, apiKey = newId('sk-simulator'), record = true, pingMs } = options;
  const worstCase = options.usage === 'worst-case';
  const bytesPerToken = worstCase ? 1 : 4;
  const tariffs = new Map(Object.entries({ ...TARIFFS, ...options.prices }));
  const cache = new PromptCache();
  const requests: Seen[] = [];
  const rejections: string[] = [];
  let bill = 0;

  async function admit(request: IncomingMessage) {
    checkEnvelope(request, apiKey);
    const body = parseBody(await text(request));
    const tariff = tariffs.get(body.model);
    if (!tariff) throw new Refusal(404, 'not_found_error', `model: ${body.model}`);
    if (body.max_tokens > MAX_OUTPUT_TOKENS)
      throw invalid(`max_tokens: ${body.max_tokens} > ${MAX_OUTPUT_TOKENS}`);
    checkConversation(body);
    const prompt = readPrompt(body, bytesPerToken);
    if (prompt.whole.tokens > CONTEXT_TOKENS) throw tooLong(prompt.whole.tokens, CONTEXT_TOKENS);
    return { body, tariff, ...prompt };
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { body, tariff, prefixes, whole } = await admit(request);
    const cached = worstCase ? null : cache.lookUp(body.model, prefixes);
    const closed = new AbortController();
    response.once('close', () => closed.abort(null));
    const seen = new Seen(body, closed.signal);
    if (record) requests.push(seen);
    const pings = body.stream && pingMs ? setInterval(sendPing, pingMs, response) : undefined;
    const move = await (async () => script(seen))().finally(() => clearInterval(pings));

    const refusal = move.fault && HTTP_FAULTS[move.fault];
    if (refusal) {
      if (move.delayMs) await pause(move.delayMs);
      if (move.fault === 'overloaded-in-stream' && body.stream) sendPing(response);
      if (response.headersSent) return endWithError(response, refusal);
      if (move.fault === 'rate-limit') response.setHeader('retry-after', move.retryAfterSeconds ?? 0);
      return sendJson(response, refusal.status, refusal.body);
    }

    const terms = { promptDigest: whole.digest, maxTokens: body.max_tokens, bytesPerToken };
    const answer = compose(worstCase ? { ...move, outputTokens: body.max_tokens } : move, terms);
    const tokens = {
      ...(cached?.tokens ?? { input: 0, cacheWrite5m: whole.tokens, cacheWrite1h: 0, cacheRead: 0 }),
      output: answer.outputTokens,
    };
    const usOnly = body.inference_geo ? body.inference_geo === 'us' : Boolean(options.usOnly);
    // Billed in full before the first byte: breaking or leaving the stream saves nothing.
    seen.costNanos = chargeNanos(tariff, tokens, usOnly);
    bill += seen.costNanos;
    cached?.commit();
    await deliver(response, { body, move, answer, tokens, usOnly });
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    serve(request, response).catch((error: unknown) => {
      if (request.readableAborted) return;
      const refusal = error instanceof Refusal ? error : invalid(`The script failed: ${error}`);
      if (record) rejections.push(refusal.message);
      if (response.headersSent) response.destroy();
      else sendJson(response, refusal.status, refusal.body);
    });
  });
  await once(server.listen({ port: options.port ?? 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url,
    apiKey,
    endpoint: { baseUrl: url, apiKey },
    requests,
    rejections,
    billUsd: () => bill / 1e9,
    billNanos: () => bill,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
