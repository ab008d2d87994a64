'use server';

import { attempt } from '@/app/owner-action';
import { setPassword } from '@/lib/server/session';

/** Open to anyone: the one-time token is the proof. */
export async function choosePassword(input: { token: string; password: string }) {
  return attempt(() => setPassword(input));
}
