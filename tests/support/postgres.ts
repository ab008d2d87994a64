import { inject } from 'vitest';
import { createDatabase } from './postgres-server';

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

  return createDatabase(answer);
}
