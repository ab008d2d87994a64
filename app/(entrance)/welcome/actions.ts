'use server';

import { cookies } from 'next/headers';
import { entrance } from '@/lib/server/session';

const TEN_MINUTES = 600;

/** Keeps the one-time link while its holder signs in elsewhere. Open to anyone: the link is the proof. */
export async function carryLink(token: string) {
  const { access } = await entrance();
  const options = { httpOnly: true, sameSite: 'lax', path: '/api/auth', maxAge: TEN_MINUTES } as const;
  (await cookies()).set(access.linkCookie, token, options);
}
