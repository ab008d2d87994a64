import { EventEmitter } from 'node:events';
import { type PGlite, parse, protocol } from '@electric-sql/pglite';
import type { Pool, QueryConfig } from 'pg';

const { serialize } = protocol;

/** PGlite's own `query` plans a statement afresh each time, which is most of what a commit would cost. */
function namedStatements(pglite: PGlite) {
  const parameterTypes = new Map<string, number[]>();
  const send = async (...parts: Uint8Array[]) =>
    (await pglite.execProtocol(Buffer.concat([...parts, serialize.sync()]))).messages;

  async function prepare(name: string, text: string): Promise<number[]> {
    const described = await send(serialize.parse({ name, text }), serialize.describe({ type: 'S', name }));
    const types = parse.parseDescribeStatementResults(described);
    parameterTypes.set(name, types);
    return types;
  }

  async function execute(name: string, text: string, given: unknown[]) {
    const types = parameterTypes.get(name) ?? (await prepare(name, text));
    const values = types.map((type, index) => {
      const value = given[index] ?? null;
      return value === null ? null : (pglite.serializers[type] ?? String)(value);
    });
    const answer = await send(
      serialize.bind({ statement: name, values }),
      serialize.describe({ type: 'P' }),
      serialize.execute(),
    );
    return parse.parseResults(answer, pglite.parsers)[0];
  }

  // There is one connection, so it must not land inside someone's transaction.
  return (...request: Parameters<typeof execute>) =>
    pglite._runExclusiveTransaction(() => execute(...request));
}

/** As much of a `pg.Pool` as graphile-worker and the supervisor use. */
export function asPool(pglite: PGlite): Pool {
  const runNamed = namedStatements(pglite);
  async function query(request: string | QueryConfig, params: unknown[] = []) {
    const {
      name,
      text,
      values = params,
    }: QueryConfig = typeof request === 'string' ? { text: request } : request;
    if (name) return runNamed(name, text, values);
    return values.length > 0 ? pglite.query(text, values) : (await pglite.exec(text)).at(-1);
  }
  const release = () => {};
  const client = Object.assign(new EventEmitter(), { query, release });
  pglite.onNotification((channel, payload) => client.emit('notification', { channel, payload }));

  async function connect(callback?: (error: undefined, client: unknown, release: () => void) => void) {
    callback?.(undefined, client, release);
    return client;
  }
  const pool = Object.assign(new EventEmitter(), { query, connect });
  // It warns about pools that lack these two.
  pool.on('error', release).on('connect', release);
  return pool as unknown as Pool;
}
