import Link from 'next/link';
import { type QueryProps, queryOf } from '@/app/query';
import { ChoosePasswordForm } from '@/components/access/password-forms';
import { ProviderButtons } from '@/components/access/provider-buttons';
import { Code } from '@/components/ui/code';
import { entrance } from '@/lib/server/session';

export const metadata = { title: 'Welcome' };

const RIGHTS = {
  owner: 'As an owner you can approve spending and merges.',
  viewer: 'As a viewer you can watch every run.',
};

export default async function WelcomePage(props: QueryProps) {
  const { token = '' } = await queryOf(props);
  const { access, providers } = await entrance();
  const invitee = await access.signIn.invitee(token);
  if (invitee) {
    return (
      <>
        <h1>Welcome to Headcount</h1>
        <p className="text-muted">
          Your name here is <Code>{invitee.name}</Code>. {RIGHTS[invitee.role]} Choose a password.
        </p>
        <ChoosePasswordForm token={token} name={invitee.name} />
        <ProviderButtons providers={providers.map(({ id, name }) => ({ id, name }))} linkToken={token} />
      </>
    );
  }
  return (
    <>
      <h1>This link no longer works</h1>
      {(await access.signIn.countPeople()) > 0 ? (
        <p className="text-muted">
          It works once, for 24 hours.{' '}
          <Link href="/sign-in" className="link">
            Sign in
          </Link>{' '}
          if you have used it, or ask an owner for a new one.
        </p>
      ) : (
        <p className="text-muted">
          Open the newest link that <Code>headcount serve</Code> printed.
        </p>
      )}
    </>
  );
}
