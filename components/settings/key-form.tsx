'use client';

import { useRouter } from 'next/navigation';
import { setKey } from '@/app/actions';
import { Input } from '@/components/ui/field';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { textOf } from '@/components/ui/form-data';
import { RemoveDialog } from '@/components/ui/remove-dialog';
import type { SettingsView } from '@/lib/owner/views';

export function KeyForm({ keySource }: Pick<SettingsView, 'keySource'>) {
  const router = useRouter();
  return (
    <div className="flex max-w-xl items-baseline gap-2">
      <Form
        action={(data) => setKey({ key: textOf(data, 'key') })}
        onDone={(_, form) => {
          form.reset();
          router.refresh();
        }}
        className="flex min-w-0 flex-1 flex-col gap-2"
      >
        <div className="flex gap-2">
          <Input
            name="key"
            type="password"
            aria-label="Anthropic API key"
            placeholder={keySource ? 'Paste another key' : 'Paste your key'}
            className="flex-1"
          />
          <SubmitButton variant="secondary">Save key</SubmitButton>
        </div>
        <FormError />
      </Form>
      {keySource === 'settings' && (
        <RemoveDialog
          name="the saved key"
          consequence="Claude models cannot run until there is another, here or in the environment."
          action={() => setKey({ key: null })}
        />
      )}
    </div>
  );
}
