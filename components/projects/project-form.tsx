import { useState } from 'react';
import { saveProject, suggestProject } from '@/app/actions';
import { textBinder } from '@/components/ui/bind-text';
import { Field, Input } from '@/components/ui/field';
import { DialogForm } from '@/components/ui/form-dialog';
import { settle } from '@/components/ui/use-action';
import type { ProjectView } from '@/lib/owner/views';
import { type Draft, toDraft, toEdit } from './draft';
import { MoreSettings } from './more-settings';

const PATH_HINT = 'A git URL, or the full path of a repository or a folder in one.';

interface ProjectFormProps {
  project?: ProjectView;
  onCancel(): void;
  onSaved(): void;
}

/** What the owner types lies over the saved project or, for a new one, over what its files suggest. */
export function ProjectForm({ project, onCancel, onSaved }: ProjectFormProps) {
  const [typed, setTyped] = useState<Partial<Draft>>({});
  const [suggested, setSuggested] = useState<{ path: string; settings: Partial<ProjectView> }>();
  const [note, setNote] = useState('');
  const path = typed.path?.trim() ?? '';
  const known = project ?? (suggested?.path === path ? suggested.settings : undefined);
  const form = {
    draft: { ...toDraft(known ?? {}), ...typed },
    change: (fields: Partial<Draft>) => setTyped((earlier) => ({ ...earlier, ...fields })),
  };
  const bind = textBinder(form.draft, form.change);

  async function suggest() {
    if (known || !path) return;
    setNote('Reading the repository…');
    const result = await settle(suggestProject({ path }));
    if (!result.ok) return setNote('');
    setSuggested({ path, settings: result.value });
    const found = result.value.setup || result.value.referee;
    setNote(found ? 'Its files suggest the commands below.' : 'Its files suggest no commands.');
  }

  /** Saving at once, before the suggestions have shown, saves them too. */
  async function save() {
    const under = known ? { ok: true as const, value: known } : await suggestProject({ path });
    return under.ok ? saveProject(toEdit({ ...toDraft(under.value), ...typed }, project)) : under;
  }

  return (
    <DialogForm submitLabel="Save project" action={save} onDone={onSaved} onCancel={onCancel}>
      {/* The hint keeps to one line, since it changes as the pointer comes down on Save. */}
      <Field
        label="Repository path"
        hint={
          <span role="status" className="block truncate">
            {note || PATH_HINT}
          </span>
        }
      >
        <Input {...bind('path')} onBlur={suggest} className="font-mono" />
      </Field>
      <Field label="Name">
        <Input {...bind('name')} placeholder="The folder’s name" />
      </Field>
      <Field
        label="Set-up command"
        hint="Optional, such as npm ci. It installs dependencies, and may use the network."
      >
        <Input {...bind('setup')} className="font-mono" />
      </Field>
      <Field label="Referee" hint="Optional, such as npm test. Headcount runs it before and after the work.">
        <Input {...bind('referee')} className="font-mono" />
      </Field>
      <MoreSettings {...form} />
    </DialogForm>
  );
}
