import type { ReactNode } from 'react';
import { textBinder } from '@/components/ui/bind-text';
import { Disclosure } from '@/components/ui/disclosure';
import { Field, Input, Textarea } from '@/components/ui/field';
import type { DraftProps } from './draft';
import { RowsField } from './rows-field';

const NARROW = 'grow basis-28';

/** Closed, it still says how many of its fields are in use. */
function Group({
  title,
  values,
  children,
}: {
  title: string;
  values: (string | object[])[];
  children: ReactNode;
}) {
  const used = values.filter((value) => value.length > 0).length;
  return (
    <Disclosure summary={used > 0 ? `${title} (${used} set)` : title}>
      <div className="mb-1 flex flex-col gap-4 border-l pl-4">{children}</div>
    </Disclosure>
  );
}

function RefereeSettings({ draft, change }: DraftProps) {
  const bind = textBinder(draft, change);
  return (
    <Group title="More on the referee" values={[draft.protect, draft.timeoutMinutes, draft.packages]}>
      <Field
        label="Protect"
        hint="Globs, one a line, that count as checks. Tests and their settings always do."
      >
        <Textarea {...bind('protect')} className="font-mono" />
      </Field>
      <Field label="Time-out, in minutes">
        <Input {...bind('timeoutMinutes')} inputMode="decimal" placeholder="20" className="w-28" />
      </Field>
      <RowsField
        noun="package"
        label="Packages"
        hint="Further referees, each run in its own folder. All must pass."
        columns={{
          path: { title: 'Folder', className: NARROW },
          command: { title: 'Command' },
          timeoutMinutes: { title: 'Minutes', inputMode: 'decimal', className: 'basis-20' },
        }}
        rows={draft.packages}
        onChange={(packages) => change({ packages })}
      />
    </Group>
  );
}

function EnvironmentSettings({ draft, change }: DraftProps) {
  const bind = textBinder(draft, change);
  const { copy, toolchains, variables, credentials, allowedHosts, services } = draft;
  const limits = [draft.memoryMb, draft.processes, draft.diskMb, draft.freeDiskMb];
  return (
    <Group
      title="Environment"
      values={[copy, toolchains, variables, credentials, allowedHosts, services, ...limits]}
    >
      <Field
        label="Files to copy in"
        hint="Ignored files or folders, one a line, such as .env. Agents can read them. They are never committed."
      >
        <Textarea {...bind('copy')} className="font-mono" />
      </Field>
      <Field
        label="Toolchains"
        hint="Folders, one a line, that commands can read. Each one’s bin leads the PATH."
      >
        <Textarea {...bind('toolchains')} className="font-mono" />
      </Field>
      <RowsField
        noun="variable"
        label="Variables"
        hint="For every command. Agents can read them."
        columns={{ name: { title: 'Name', className: NARROW }, value: { title: 'Value' } }}
        rows={variables}
        onChange={(variables) => change({ variables })}
      />
      <RowsField
        noun="credential"
        label="Credentials"
        hint="For set-up alone, on your own commits, and never shown again. Leave a saved one blank to keep it."
        columns={{
          name: { title: 'Name', className: NARROW },
          value: { title: 'Secret', type: 'password', autoComplete: 'new-password' },
        }}
        rows={credentials}
        onChange={(credentials) => change({ credentials })}
      />
      <RowsField
        noun="service"
        label="Services"
        hint="Servers that the tests need. Each checkout runs its own, inside its sandbox."
        columns={{
          name: { title: 'Name', className: NARROW },
          command: { title: 'Command' },
          ready: { title: 'Ready check' },
        }}
        rows={services}
        onChange={(services) => change({ services })}
      />
      <Field
        label="Allowed hosts"
        hint="One a line, such as *.example.com. Agents and referees can reach no others."
      >
        <Textarea {...bind('allowedHosts')} className="font-mono" />
      </Field>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Memory per command, in MB">
          <Input {...bind('memoryMb')} inputMode="numeric" placeholder="Half of the machine’s" />
        </Field>
        <Field label="Processes per command">
          <Input {...bind('processes')} inputMode="numeric" placeholder="1024" />
        </Field>
        <Field label="Disk per checkout, in MB">
          <Input {...bind('diskMb')} inputMode="numeric" placeholder="20480" />
        </Field>
        <Field label="Disk to keep free, in MB">
          <Input {...bind('freeDiskMb')} inputMode="numeric" placeholder="1024" />
        </Field>
      </div>
    </Group>
  );
}

export function MoreSettings(form: DraftProps) {
  const bind = textBinder(form.draft, form.change);
  return (
    <div className="flex flex-col gap-2">
      <RefereeSettings {...form} />
      <EnvironmentSettings {...form} />
      <Group title="Deploy" values={[form.draft.deploy, form.draft.deployCheck]}>
        <Field label="Deploy command" hint="Deploys what was merged, and only once you approve.">
          <Input {...bind('deploy')} className="font-mono" />
        </Field>
        <Field label="Deploy check" hint="Succeeds once the deploy is live.">
          <Input {...bind('deployCheck')} className="font-mono" />
        </Field>
      </Group>
    </div>
  );
}
