'use client';

import { useRouter } from 'next/navigation';
import { invite, passwordLink, removePerson, setRole } from '@/app/actions';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ErrorMessage } from '@/components/ui/callout';
import { Select } from '@/components/ui/field';
import { RemoveDialog } from '@/components/ui/remove-dialog';
import { useAction } from '@/components/ui/use-action';
import type { LinkView, PersonView } from '@/lib/owner/access/people';
import { describeSignIn } from '@/lib/owner/access/wording';
import { NameAndRole, nameAndRole } from './name-and-role';
import { SecretDialog } from './secret-dialog';

const linkOf = ({ name, path }: LinkView) => ({
  label: 'Link',
  text: location.origin + path,
  hint: `Copy it now, and send it to ${name} alone. It works once, for 24 hours.`,
});

export function InviteDialog() {
  return (
    <SecretDialog
      trigger={<Button variant="primary">Invite</Button>}
      title="Invite a person"
      description="With their link they choose how to sign in."
      submitLabel="Make link"
      action={(data) => invite(nameAndRole(data))}
      secretOf={linkOf}
    >
      <NameAndRole roles={['viewer', 'owner']} nameHint="They sign in with it, and the audit log shows it." />
    </SecretDialog>
  );
}

export function PersonRow({ person, isYou }: { person: PersonView; isYou: boolean }) {
  const { name } = person;
  const router = useRouter();
  const { run, pending, error } = useAction();
  return (
    <li className="flex flex-col gap-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-2">
        <div className="min-w-0 flex-1 basis-40">
          <p className="wrap-anywhere font-medium">
            {name} {isYou && <Badge>You</Badge>}
          </p>
          <p className="text-muted text-xs">{describeSignIn(person)}</p>
        </div>
        <div className="flex items-center gap-2">
          <Select
            aria-label={`Role of ${name}`}
            value={person.role}
            disabled={pending}
            onChange={({ target }) =>
              run(() => setRole({ name, role: target.value as PersonView['role'] }), router.refresh)
            }
          >
            <option value="owner">Owner</option>
            <option value="viewer">Viewer</option>
          </Select>
          <SecretDialog
            trigger={<Button aria-label={`New link for ${name}`}>New link</Button>}
            title={`A new link for ${name}`}
            description="It replaces any earlier link. Using it sets a new way to sign in, and ends their older sessions."
            submitLabel="Make link"
            action={() => passwordLink({ name })}
            secretOf={linkOf}
          />
          <RemoveDialog
            name={name}
            consequence="They are signed out at once, and the tokens and links that they made stop working."
            action={() => removePerson({ name })}
          />
        </div>{' '}
      </div>
      <ErrorMessage>{error}</ErrorMessage>
    </li>
  );
}
