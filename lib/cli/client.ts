import type { IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Problem, refused } from '@/lib/core/problem';
import type { CommandName, Input, Results } from '@/lib/owner/api';
import type { RunView, TrafficLine } from '@/lib/owner/views';
import { openHome } from '@/lib/server/environment';
import type { Failure } from '@/lib/server/http';
import { post } from '@/lib/server/request';
import { logPath } from './background';
import { locateServer } from './locate';

const RETRY_MS = 50;
const PATIENCE_MS = 60_000;

/** Values as they were typed. The server checks them, so the CLI need not load the schemas. */
type Typed<Name extends CommandName> = { [Field in keyof Input<Name>]: unknown };

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;
const isDropped = (error: unknown) => codeOf(error) === 'ECONNRESET' || codeOf(error) === 'EPIPE';

function errorFrom({ kind, message }: Failure): Error {
  if (kind === 'bad-input' || kind === 'not-found' || kind === 'refused') return new Problem(kind, message);
  return new Error(
    kind === 'internal' ? `${message} A background server's is ${logPath(openHome())}.` : message,
  );
}

/** Sends a request until a server takes it. One that was cut off may have been acted on, and is thrown. */
async function open(path: string, input: object, lostOne = false): Promise<IncomingMessage> {
  const home = openHome();
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; lostOne = true) {
    const holder = await locateServer(home, { lostOne });
    const response = await post(home, holder, path, input).catch((error) => {
      if (codeOf(error) !== 'ECONNREFUSED') throw error;
    });
    if (response?.statusCode === 200) return response;
    if (response) {
      const { error } = (await json(response)) as { error: Failure };
      if (error.kind !== 'unavailable') throw errorFrom(error);
    }
    await sleep(RETRY_MS);
  }
  throw refused(`A server holds ${home} but takes no commands. Restart it.`);
}

export async function call<Name extends CommandName>(name: Name, input: Typed<Name>): Promise<Results[Name]> {
  try {
    return (await json(await open(`/api/owner/${name}`, input))) as Results[Name];
  } catch (error) {
    if (!isDropped(error)) throw error;
    throw refused('The server stopped before it answered. See `headcount runs` before trying again.');
  }
}

/** The run once it is no longer running, with all its Traffic. Outlasts any number of servers. */
export async function follow(runId: string, onLine: (line: TrafficLine) => void): Promise<RunView> {
  const traffic: TrafficLine[] = [];
  for (let lostOne = false; ; lostOne = true) {
    try {
      const response = await open('/api/follow', { runId, afterSeq: traffic.at(-1)?.seq ?? 0 }, lostOne);
      for await (const text of createInterface({ input: response })) {
        const update: RunView | { error: Failure } = JSON.parse(text);
        if ('error' in update) throw errorFrom(update.error);
        for (const line of update.traffic) {
          traffic.push(line);
          onLine(line);
        }
        if (update.status === 'running') continue;
        response.destroy();
        return { ...update, traffic };
      }
    } catch (error) {
      if (!isDropped(error)) throw error;
    }
  }
}
