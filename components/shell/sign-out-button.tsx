'use client';

import { LogOut } from 'lucide-react';
import { IconButton } from '@/components/ui/icon-button';

async function signOutAndLeave() {
  const { signOut } = await import('next-auth/react');
  await signOut({ redirect: false });
  // A full load also closes the socket and forgets every cached page.
  location.assign('/sign-in');
}

export function SignOutButton() {
  return <IconButton label="Sign out" onClick={signOutAndLeave} Icon={LogOut} />;
}
