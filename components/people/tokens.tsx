'use client';

import { createToken, revokeToken } from '@/app/actions';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { RemoveDialog } from '@/components/ui/remove-dialog';
import { Time } from '@/components/ui/time';
import type { TokenView } from '@/lib/owner/access/tokens';
import { NameAndRole, nameAndRole } from './name-and-role';
import { SecretDialog } from './secret-dialog';

export function TokenDialog() {
  return (
    <SecretDialog
      trigger={<Button>New token</Button>}
      title="New API token"
      description="It works until it is revoked, or you are removed."
      submitLabel="Make token"
      action={(data) => createToken(nameAndRole(data))}
      secretOf={({ token }) => ({
        label: 'Token',
        text: token,
        hint: `Copy it now: it is not shown again. Paste it into: headcount login ${location.origin}`,
      })}
    >
      <NameAndRole roles={['viewer', 'agent', 'owner']} nameHint="What will use it, such as laptop or CI." />
    </SecretDialog>
  );
}

export function TokenRow({ token: { id, name, role, madeBy, createdAt } }: { token: TokenView }) {
  return (
    <li className="flex items-center gap-2 px-4 py-3">
      <div className="min-w-0 flex-1">
        <p className="wrap-anywhere font-medium">
          {name} <Badge className="capitalize">{role}</Badge>
        </p>
        <p className="text-muted text-xs">
          Made {madeBy ? `by ${madeBy}` : 'from the command line'}, <Time at={createdAt} />
        </p>
      </div>
      <RemoveDialog
        name={`the token ${name}`}
        consequence="It is revoked at once, and whatever follows a run with it is cut off."
        action={() => revokeToken({ tokenId: id })}
      />
    </li>
  );
}
