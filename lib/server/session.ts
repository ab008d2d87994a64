import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { connection } from 'next/server';
import type { Owner } from '@/lib/owner/api';
import { runtime } from './runtime';

/** Waiting for a request keeps `next build` from rendering a page ahead of time, with no server. */
async function access() {
  await connection();
  return runtime().access;
}

/** Every action calls this for itself, because any action can be posted to a public page. */
export async function requireOwner(): Promise<Owner> {
  const { cookie, authorization } = Object.fromEntries(await headers());
  if (!(await runtime().access.admits({ cookie, authorization }))) redirect('/sign-in');
  return runtime().owner;
}

export const hasPassword = async (): Promise<boolean> => (await access()).passwords.isSet();

export const isSetupLinkValid = async (token: string): Promise<boolean> =>
  (await access()).passwords.isLinkValid(token);

/** Uses up the link and ends every older session. */
export const setPassword = async (input: { token: string; password: string }): Promise<void> =>
  (await access()).passwords.set(input);
