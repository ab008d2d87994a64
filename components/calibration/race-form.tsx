import { useRouter } from 'next/navigation';
import { calibrate } from '@/app/actions';
import { Callout } from '@/components/ui/callout';
import { Field, Select } from '@/components/ui/field';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { textOf } from '@/components/ui/form-data';
import { PATTERN_LABELS } from '@/components/ui/format';
import { Panel } from '@/components/ui/page';
import { RACING_PATTERNS } from '@/lib/calibration/types';
import { CARES, type Care } from '@/lib/core/words';
import type { CalibrationView } from '@/lib/owner/calibration-view';

const TEAMS = RACING_PATTERNS.filter((pattern) => pattern !== 'solo');

export function RaceForm({
  repo,
  models,
  care,
}: {
  repo: string;
  models: CalibrationView['models'];
  care: Care;
}) {
  const { refresh } = useRouter();
  if (models.length === 0) return <Callout>A race calls models. Add an API key under Settings.</Callout>;
  const solos = models.map(({ id, label }) => ({ label, shape: { model: id } }));
  const teams = TEAMS.flatMap((pattern) =>
    models.map(({ id, label }) => ({
      label: `${PATTERN_LABELS[pattern]} · ${label}`,
      shape: { pattern, model: id },
    })),
  );
  const choices = [...solos, ...teams];

  async function start(data: FormData) {
    const shapes = choices
      .filter((_, at) => data.getAll('shape').includes(`${at}`))
      .map(({ shape }) => shape);
    if (shapes.length === 0)
      return { ok: false as const, error: 'No shape is chosen. Tick a model, or pick a team.' };
    return calibrate({ repo, shapes, care: textOf(data, 'care') as Care });
  }

  return (
    <Panel className="p-4">
      <Form action={start} onDone={refresh} className="flex flex-col gap-4">
        <fieldset className="flex flex-wrap gap-x-5 gap-y-2">
          <legend className="mb-1.5 font-medium">Models, each alone</legend>
          {solos.map(({ label, shape }, at) => (
            <label key={shape.model} className="flex items-center gap-1.5">
              <input type="checkbox" name="shape" value={at} defaultChecked /> {label}
            </label>
          ))}
        </fieldset>
        <div className="grid items-end gap-3 sm:grid-cols-[1fr_1fr_auto]">
          <Field label="And a team">
            <Select name="shape">
              <option value="">None</option>
              {teams.map(({ label }, at) => (
                <option key={label} value={solos.length + at}>
                  {label}
                </option>
              ))}
            </Select>
          </Field>
          <Field label="Settle the answer for care">
            <Select name="care" defaultValue={care}>
              {CARES.map((each) => (
                <option key={each}>{each}</option>
              ))}
            </Select>
          </Field>
          <SubmitButton>See the cost</SubmitButton>
        </div>
        <FormError />
      </Form>
    </Panel>
  );
}
