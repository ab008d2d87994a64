import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { inject } from 'vitest';

declare module 'vitest' {
  interface ProvidedContext {
    postgresDesk: string;
  }
}

/** The URL of a new, empty database on a real Postgres server that stops when the tests end. */
export async function createTestDatabase(): Promise<string> {
  const response = await fetch(inject('postgresDesk'));
  const answer = await response.text();
  if (!response.ok) throw new Error(answer);

  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const admin = new pg.Client(answer);
  await admin.connect();
  await admin.query(`create database ${name}`).finally(() => admin.end());
  return new URL(name, answer).href;
}
