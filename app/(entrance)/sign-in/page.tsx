import { type QueryProps, queryOf } from '@/app/query';
import { SignInForm } from '@/components/access/password-forms';
import { ProviderButtons } from '@/components/access/provider-buttons';
import { ErrorMessage } from '@/components/ui/callout';
import { Code } from '@/components/ui/code';
import { entrance } from '@/lib/server/session';

export const metadata = { title: 'Sign in' };

/** Anyone can write this page's address, so its error is never shown as given. */
const explain = (error: string) =>
  error === 'AccessDenied'
    ? 'That account has not been invited. Ask an owner for a link, and start from there.'
    : 'Signing in did not go through. Try again; the server’s log has the details.';

export default async function SignInPage(props: QueryProps) {
  const { error } = await queryOf(props);
  const { access, providers } = await entrance();
  const people = await access.signIn.countPeople();
  return (
    <>
      <h1>Sign in to Headcount</h1>
      <ErrorMessage>{error && explain(error)}</ErrorMessage>
      {people > 0 ? (
        <>
          <SignInForm asksName={people > 1} />
          <ProviderButtons providers={providers.map(({ id, name }) => ({ id, name }))} />
        </>
      ) : (
        <p className="text-muted">
          No password is set yet. Open the one-time link that <Code>headcount serve</Code> printed in its
          terminal.
        </p>
      )}
    </>
  );
}
