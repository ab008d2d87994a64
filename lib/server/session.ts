import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { connection } from 'next/server';
import type { Owner } from '@/lib/owner/api';
import type { Actor } from './rights';
import { type Runtime, runtime } from './runtime';

/** For the public pages. Waiting for a request keeps `next build` from rendering one with no server. */
export async function entrance(): Promise<Pick<Runtime, 'access' | 'providers'>> {
  await connection();
  return runtime();
}

export async function requireActor(): Promise<Actor> {
  const { cookie, authorization } = Object.fromEntries(await headers());
  return (await runtime().access.identify({ cookie, authorization })) ?? redirect('/sign-in');
}

/**
 * The commands, as far as the caller's role allows them. Every action calls this for itself, because any
 * action can be posted to a public page.
 */
export async function requireOwner(): Promise<Owner> {
  const actor = await requireActor();
  return runtime().actingAs(actor);
}
