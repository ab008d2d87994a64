import { Field, Input, Select } from '@/components/ui/field';
import { textOf } from '@/components/ui/form-data';
import type { Role } from '@/lib/owner/access/tokens';

const MEANING: Record<Role, string> = {
  viewer: 'Viewer: watches, and changes nothing',
  agent: 'Agent: submits needs, and answers no card',
  owner: 'Owner: approves spending and merges',
};

export const nameAndRole = (data: FormData) => ({
  name: textOf(data, 'name'),
  // The server checks it.
  role: textOf(data, 'role') as 'viewer',
});

export function NameAndRole({ roles, nameHint }: { roles: Role[]; nameHint: string }) {
  return (
    <>
      <Field label="Name" hint={nameHint}>
        <Input name="name" autoCapitalize="none" />
      </Field>
      <Field label="Role">
        <Select name="role">
          {roles.map((role) => (
            <option key={role} value={role}>
              {MEANING[role]}
            </option>
          ))}
        </Select>
      </Field>
    </>
  );
}
