import { Pencil, Plus } from 'lucide-react';
import { saveModel } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { optionalTextOf, textOf } from '@/components/ui/form-data';
import { FormDialog } from '@/components/ui/form-dialog';
import { IconButton } from '@/components/ui/icon-button';
import type { Prices } from '@/lib/model/types';
import type { SettingsView } from '@/lib/owner/views';

export const PRICE_COLUMNS: [keyof Prices, string][] = [
  ['input', 'Input'],
  ['output', 'Output'],
  ['cacheWrite5m', 'Cache 5 min'],
  ['cacheWrite1h', 'Cache 1 h'],
  ['cacheRead', 'Cache read'],
];

function save(data: FormData) {
  // A blank must be refused, and never read as a price of zero.
  const number = (name: string) => Number(optionalTextOf(data, name));
  const hasLongPrompt = optionalTextOf(data, 'overTokens') ?? optionalTextOf(data, 'multiplier');
  return saveModel({
    apiKey: optionalTextOf(data, 'apiKey'),
    model: {
      id: textOf(data, 'id'),
      label: textOf(data, 'label'),
      prices: {
        input: number('input'),
        output: number('output'),
        cacheWrite5m: number('cacheWrite5m'),
        cacheWrite1h: number('cacheWrite1h'),
        cacheRead: number('cacheRead'),
      },
      longPrompt: hasLongPrompt
        ? { overTokens: number('overTokens'), multiplier: number('multiplier') }
        : undefined,
      contextTokens: number('contextTokens'),
      maxOutputTokens: number('maxOutputTokens'),
      checkedOn: textOf(data, 'checkedOn'),
      baseUrl: optionalTextOf(data, 'baseUrl'),
    },
  });
}

const numberField = (name: string, label: string, value: number | undefined) => (
  <Field key={name} label={label}>
    <Input name={name} inputMode="decimal" defaultValue={value} />
  </Field>
);

/** Edits the model or, given none, adds one. */
export function ModelDialog({ model }: { model?: SettingsView['catalog'][number] }) {
  return (
    <FormDialog
      trigger={
        model ? (
          <IconButton label={`Edit ${model.label}`} Icon={Pencil} />
        ) : (
          <Button>
            <Plus /> Add model
          </Button>
        )
      }
      title={model ? `Edit ${model.label}` : 'Add a model'}
      description="Prices are dollars per million tokens. The cap is only as true as they are."
      submitLabel="Save model"
      action={save}
    >
      <div className="grid grid-cols-2 gap-3">
        <Field label="Model id">
          <Input name="id" defaultValue={model?.id} readOnly={model !== undefined} className="font-mono" />
        </Field>
        <Field label="Label">
          <Input name="label" defaultValue={model?.label} />
        </Field>
      </div>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
        {PRICE_COLUMNS.map(([name, label]) => numberField(name, label, model?.prices[name]))}
        <Field label="Prices checked on">
          <Input
            name="checkedOn"
            type="date"
            defaultValue={model?.checkedOn ?? new Date().toISOString().slice(0, 10)}
          />
        </Field>
      </div>
      <div className="grid grid-cols-2 items-end gap-3">
        {numberField('contextTokens', 'Context tokens', model?.contextTokens)}
        {numberField('maxOutputTokens', 'Most output tokens', model?.maxOutputTokens)}
        {numberField('overTokens', 'Dearer past (tokens, optional)', model?.longPrompt?.overTokens)}
        {numberField('multiplier', 'By a factor of', model?.longPrompt?.multiplier)}
      </div>
      <Field label="Server address" hint="Any Anthropic-compatible endpoint. Leave it blank for Anthropic.">
        <Input name="baseUrl" type="url" defaultValue={model?.baseUrl} className="font-mono" />
      </Field>
      <Field label="That server’s key" hint="Your Anthropic key is never sent to another server.">
        <Input
          name="apiKey"
          type="password"
          placeholder={model?.hasOwnKey ? 'Saved. Leave blank to keep it' : ''}
        />
      </Field>
    </FormDialog>
  );
}
