import { SignInForm } from '@/components/access/password-forms';
import { Code } from '@/components/ui/code';
import { hasPassword } from '@/lib/server/session';

export const metadata = { title: 'Sign in' };

export default async function SignInPage() {
  return (
    <>
      <h1>Sign in to Headcount</h1>
      {(await hasPassword()) ? (
        <SignInForm />
      ) : (
        <p className="text-muted">
          No password is set yet. Open the one-time link that <Code>headcount serve</Code> printed in its
          terminal.
        </p>
      )}
    </>
  );
}
