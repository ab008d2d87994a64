'use client';

import { signIn } from 'next-auth/react';
import { carryLink } from '@/app/(entrance)/welcome/actions';
import { Button } from '@/components/ui/button';

interface Props {
  providers: { id: string; name: string }[];
  /** Ties the outside account to the person whose link this is. */
  linkToken?: string;
}

export function ProviderButtons({ providers, linkToken = '' }: Props) {
  async function leaveFor(provider: string) {
    // Also with no link, so that one left behind in this browser is not used by the next person.
    await carryLink(linkToken);
    await signIn(provider, { callbackUrl: '/' });
  }
  return providers.map(({ id, name }) => (
    <Button key={id} onClick={() => leaveFor(id)}>
      Continue with {name}
    </Button>
  ));
}
