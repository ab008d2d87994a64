'use client';

import { LogOut } from 'lucide-react';
import { Button } from '@/components/ui/button';

async function signOutAndLeave() {
  const { signOut } = await import('next-auth/react');
  await signOut({ redirect: false });
  // A full load also closes the socket and forgets every cached page.
  location.assign('/sign-in');
}

export function SignOutButton() {
  return (
    <Button variant="ghost" size="icon" aria-label="Sign out" title="Sign out" onClick={signOutAndLeave}>
      <LogOut />
    </Button>
  );
}
