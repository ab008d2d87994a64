import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { TestProject } from 'vitest/node';
import { startPostgres } from './postgres-server';

/** Starts Postgres when a test first asks for its address, so that runs that never ask pay nothing. */
export default async function setup(project: TestProject) {
  let postgres: ReturnType<typeof startPostgres> | undefined;
  const desk = createServer((_request, response) => {
    // A kept connection could time out just as a slow test came back to it.
    response.setHeader('connection', 'close');
    postgres ??= startPostgres();
    postgres.then(
      ({ url }) => response.end(url),
      (error) => response.writeHead(500).end(error.message),
    );
  }).listen(0, '127.0.0.1');
  await once(desk, 'listening');
  project.provide('postgresDesk', `http://127.0.0.1:${(desk.address() as AddressInfo).port}`);

  return async () => {
    desk.close();
    await postgres?.then(
      ({ stop }) => stop(),
      () => {},
    );
  };
}
