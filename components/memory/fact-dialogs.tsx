'use client';

import { Pencil, Plus } from 'lucide-react';
import { addFact, editFact, forgetFact } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { Field, Select, Textarea } from '@/components/ui/field';
import { textOf, toLines } from '@/components/ui/form-data';
import { FormDialog } from '@/components/ui/form-dialog';
import { IconButton } from '@/components/ui/icon-button';
import { RemoveDialog } from '@/components/ui/remove-dialog';
import { type Fact, formatPlace } from '@/lib/memory/fact';
import { KINDS } from '@/lib/memory/finding';

const wordsIn = (data: FormData) => ({
  text: textOf(data, 'text'),
  kind: KINDS.find((kind) => kind === data.get('kind')),
  cites: toLines(textOf(data, 'cites')),
});

function FactFields({ fact }: { fact?: Fact }) {
  return (
    <>
      <Field label="Fact">
        <Textarea name="text" defaultValue={fact?.text} className="min-h-20" />
      </Field>
      <Field
        label="Kind"
        hint="A receipt is what happened, a lesson what to know, a debt what is left to do."
      >
        <Select name="kind" defaultValue={fact?.kind ?? 'lesson'}>
          {KINDS.map((kind) => (
            <option key={kind}>{kind}</option>
          ))}
        </Select>
      </Field>
      <Field
        label="Cited lines"
        hint="Optional, one a line, such as src/tax.js:12-20. The fact turns stale when they change."
      >
        <Textarea name="cites" defaultValue={fact?.cites.map(formatPlace).join('\n')} className="font-mono" />
      </Field>
    </>
  );
}

export function AddFactDialog({ repo }: { repo: string }) {
  return (
    <FormDialog
      trigger={
        <Button variant="primary">
          <Plus /> Add fact
        </Button>
      }
      title="Add a fact"
      description="Agents whose task it bears on will be told, as information."
      submitLabel="Save fact"
      action={(data) => addFact({ repo, ...wordsIn(data) })}
    >
      <FactFields />
    </FormDialog>
  );
}

export function EditFactDialog({ fact }: { fact: Fact }) {
  return (
    <FormDialog
      trigger={<IconButton label="Edit" Icon={Pencil} />}
      title="Edit this fact"
      description="Saving vouches for it against the cited lines as they are now. The old version stays in its history."
      submitLabel="Save fact"
      action={(data) => editFact({ factId: fact.id, ...wordsIn(data) })}
    >
      <FactFields fact={fact} />
    </FormDialog>
  );
}

export function ForgetFactDialog({ fact }: { fact: Fact }) {
  return (
    <RemoveDialog
      name="this fact"
      consequence="No agent will be told of it again, and no run can bring the same words back."
      action={() => forgetFact({ factId: fact.id })}
    />
  );
}
