import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { refused } from '@/lib/core/problem';
import type { CommandName, Input, Results } from '@/lib/owner/api';
import type { RunView, TrafficLine } from '@/lib/owner/views';
import type { Failure } from '@/lib/server/http';
import { type Attempt, errorFrom, isDropped, open } from './connection';

/** Values as they were typed. The server checks them, so the CLI need not load the schemas. */
type Typed<Name extends CommandName> = { [Field in keyof Input<Name>]: unknown };

export async function call<Name extends CommandName>(
  name: Name,
  input: Typed<Name>,
  attempt?: Attempt,
): Promise<Results[Name]> {
  try {
    return (await json(await open(`/api/owner/${name}`, input, attempt))) as Results[Name];
  } catch (error) {
    if (!isDropped(error)) throw error;
    throw refused('The server stopped before it answered. See `headcount runs` before trying again.');
  }
}

/** The run as it is and after each change, each time with only the new Traffic. Outlasts any number of servers. */
async function* changesOf(runId: string, signal?: AbortSignal): AsyncGenerator<RunView> {
  let afterSeq = 0;
  for (let lostOne = false; !signal?.aborted; lostOne = true) {
    try {
      const response = await open('/api/follow', { runId, afterSeq }, { lostOne });
      try {
        for await (const text of createInterface({ input: response, signal })) {
          const update: RunView | { error: Failure } = JSON.parse(text);
          if ('error' in update) throw errorFrom(update.error);
          afterSeq = update.traffic.at(-1)?.seq ?? afterSeq;
          yield update;
        }
      } finally {
        response.on('error', () => {}).destroy();
      }
    } catch (error) {
      if (!isDropped(error)) throw error;
    }
  }
}

/** The run, with all its Traffic, once it is no longer running or `signal` says to wait no longer. */
export async function follow(
  runId: string,
  onLine?: (line: TrafficLine) => void,
  { onChange, signal }: { onChange?(run: RunView): void; signal?: AbortSignal } = {},
): Promise<RunView> {
  const traffic: TrafficLine[] = [];
  for await (const update of changesOf(runId, signal)) {
    for (const line of update.traffic) {
      traffic.push(line);
      onLine?.(line);
    }
    onChange?.(update);
    if (update.status !== 'running') return { ...update, traffic };
  }
  return call('run', { runId });
}
