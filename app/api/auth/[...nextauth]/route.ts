import type { NextRequest } from 'next/server';
import NextAuth from 'next-auth';
import Credentials from 'next-auth/providers/credentials';
import { isProblem, rootMessageOf } from '@/lib/core/problem';
import { runtime } from '@/lib/server/runtime';

/** next-auth sends an error's message to the browser, and only a Problem's is fit for that. */
function conceal(error: unknown): never {
  if (isProblem(error)) throw error;
  console.error(`Could not sign someone in: ${rootMessageOf(error)}`);
  throw new Error('Signing in failed. The server’s log has the details.');
}

const byPassword = (
  id: string,
  field: string,
  check: (who: string, password: string) => Promise<string | null>,
) =>
  Credentials({
    id,
    credentials: { [field]: {}, password: {} },
    async authorize(given) {
      const edition = await check(String(given?.[field] ?? ''), String(given?.password ?? '')).catch(conceal);
      return edition === null ? null : { id: edition };
    },
  });

function handle(
  request: NextRequest,
  context: { params: Promise<{ nextauth: string[] }> },
): Promise<Response> {
  const { access, providers } = runtime();
  const { signIn } = access;
  let outsidersEdition: string | null = null;

  return NextAuth(request, context, {
    ...access.authOptions(request.headers.get('x-forwarded-proto') === 'https'),
    providers: [
      byPassword('password', 'name', (name, password) => signIn.withPassword(name, password)),
      byPassword('link', 'token', (token, password) => signIn.joinWithPassword(token, password)),
      ...providers,
    ],
    callbacks: {
      async signIn({ user, account }) {
        if (account?.type !== 'oauth') return true;
        const link = request.cookies.get(access.linkCookie)?.value;
        outsidersEdition = await signIn.withIdentity(user.id, link).catch(conceal);
        return outsidersEdition !== null;
      },
      jwt: ({ token }) => ({ sub: outsidersEdition ?? token.sub }),
    },
  });
}

export { handle as GET, handle as POST };
