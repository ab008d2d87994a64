import type { ReactNode } from 'react';
import { Field, Input, Select } from '@/components/ui/field';
import { PATTERN_LABELS } from '@/components/ui/format';
import { PATTERNS } from '@/lib/core/words';
import type { Model } from '@/lib/model/types';
import type { Input as CommandInput } from '@/lib/owner/api';

export type ModelChoice = Pick<Model, 'id' | 'label'>;

/** As typed: a blank is unset. */
export const UNSTEERED = { pattern: '', model: '', width: '', budgetUsd: '' };
export type SteeringText = typeof UNSTEERED;
export type Dial = keyof SteeringText;

export const DIAL_LABELS: Record<Dial, string> = {
  pattern: 'Pattern',
  model: 'Model',
  width: 'Width',
  budgetUsd: 'Budget ($)',
};

/** The dials that are set, of those that `include` lets through. */
export function toSteering(text: SteeringText, include = (_: Dial) => true): CommandInput<'replan'>['pins'] {
  const read = (dial: Dial) => (include(dial) && text[dial].trim()) || undefined;
  const dials = {
    pattern: PATTERNS.find((pattern) => pattern === read('pattern')),
    model: read('model'),
    width: read('width'),
    budgetUsd: read('budgetUsd'),
  };
  // A key that is present but unset would lift a pin that already stands.
  return Object.fromEntries(Object.entries(dials).filter(([, value]) => value));
}

interface SteeringFieldsProps {
  value: SteeringText;
  onChange: (value: SteeringText) => void;
  models: ModelChoice[];
  /** Shown beside each dial that is set. */
  renderAside?: (dial: Dial) => ReactNode;
}

const UNSET = 'Planner’s choice';

export function SteeringFields({ value, onChange, models, renderAside }: SteeringFieldsProps) {
  const bind = (dial: Dial) => ({
    value: value[dial],
    onChange: (event: { target: { value: string } }) => onChange({ ...value, [dial]: event.target.value }),
    className: 'flex-1',
  });
  const field = (dial: Dial, control: ReactNode) => (
    <Field label={DIAL_LABELS[dial]}>
      <div className="flex gap-2">
        {control}
        {value[dial] !== '' && renderAside?.(dial)}
      </div>
    </Field>
  );
  const choices = (dial: Dial, options: ModelChoice[]) => (
    <Select {...bind(dial)}>
      <option value="">{UNSET}</option>
      {options.map(({ id, label }) => (
        <option key={id} value={id}>
          {label}
        </option>
      ))}
    </Select>
  );
  const patterns = PATTERNS.map((id) => ({ id, label: PATTERN_LABELS[id] }));

  return (
    <div className="grid gap-3 sm:grid-cols-2">
      {field('pattern', choices('pattern', patterns))}
      {field('model', choices('model', models))}
      {field('width', <Input inputMode="numeric" placeholder={UNSET} {...bind('width')} />)}
      {field('budgetUsd', <Input inputMode="decimal" placeholder={UNSET} {...bind('budgetUsd')} />)}
    </div>
  );
}
