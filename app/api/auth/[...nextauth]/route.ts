import type { NextRequest } from 'next/server';
import NextAuth from 'next-auth';
import Credentials from 'next-auth/providers/credentials';
import { runtime } from '@/lib/server/runtime';

const password = Credentials({
  id: 'password',
  credentials: { password: { label: 'Password', type: 'password' } },
  async authorize(credentials) {
    const edition = await runtime().access.passwords.verify(String(credentials?.password ?? ''));
    return edition === null ? null : { id: edition, name: 'Owner' };
  },
});

function handle(
  request: NextRequest,
  context: { params: Promise<{ nextauth: string[] }> },
): Promise<Response> {
  const secure = request.headers.get('x-forwarded-proto') === 'https';
  return NextAuth(request, context, { ...runtime().access.authOptions(secure), providers: [password] });
}

export { handle as GET, handle as POST };
