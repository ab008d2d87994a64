import Link from 'next/link';
import { ChoosePasswordForm } from '@/components/access/password-forms';
import { Code } from '@/components/ui/code';
import { hasPassword, isSetupLinkValid } from '@/lib/server/session';

export const metadata = { title: 'Welcome' };

export default async function WelcomePage({ searchParams }: { searchParams: Promise<{ token?: string }> }) {
  const token = String((await searchParams).token ?? '');
  if (await isSetupLinkValid(token)) {
    return (
      <>
        <h1>Welcome to Headcount</h1>
        <p className="text-muted">Choose a password. Whoever knows it can approve spending and merges.</p>
        <ChoosePasswordForm token={token} />
      </>
    );
  }
  return (
    <>
      <h1>This link no longer works</h1>
      {(await hasPassword()) ? (
        <p className="text-muted">
          It works once, and a password has been set.{' '}
          <Link href="/sign-in" className="link">
            Sign in
          </Link>{' '}
          with that.
        </p>
      ) : (
        <p className="text-muted">
          Open the newest link that <Code>headcount serve</Code> printed.
        </p>
      )}
    </>
  );
}
