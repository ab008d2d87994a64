import type { IncomingMessage, ServerResponse } from 'node:http';
import { badInput, notFound } from '@/lib/core/problem';
import type { CommandName, Owner } from '@/lib/owner/api';
import { COMMANDS } from '@/lib/owner/commands';
import { type Failure, failureOf, readJson, sendJson, UNAUTHORISED } from './http';
import type { RunFeed } from './run-feed';
import type { Streams } from './streams';

const isCommand = (name: string): name is CommandName => Object.hasOwn(COMMANDS, name);

/** `POST /api/owner/<command>` */
export async function answerCommand(
  owner: Owner,
  name: string,
  request: IncomingMessage,
  response: ServerResponse,
) {
  if (!isCommand(name))
    throw notFound(`There is no such command. Use one of: ${Object.keys(COMMANDS).join(', ')}.`);
  // Each command checks its own input.
  const command = owner[name] as (input: unknown) => Promise<unknown>;
  sendJson(response, await command(await readJson(request)));
}

/** `POST /api/follow`: one line of JSON for the run as it is, and one after each change. */
export async function followRun(
  { feed, streams }: { feed: RunFeed; streams: Streams },
  request: IncomingMessage,
  response: ServerResponse,
) {
  const parsed = COMMANDS.run.input.safeParse(await readJson(request));
  if (!parsed.success) throw badInput('Send { runId, afterSeq }.');
  if (response.closed) return;
  response.writeHead(200, { 'content-type': 'application/x-ndjson', 'x-accel-buffering': 'no' });
  const unwatch = feed.watch(parsed.data.runId, {
    afterSeq: parsed.data.afterSeq,
    send: (view) => response.write(`${JSON.stringify(view)}\n`),
    fail: (problem) => end(failureOf(problem)),
  });
  const unguard = streams.guard(request.headers, () => end(UNAUTHORISED));
  function leave() {
    unwatch();
    unguard();
  }
  function end(error: Failure) {
    leave();
    response.end(`${JSON.stringify({ error })}\n`);
  }
  response.once('close', leave);
}
