import { DIAL_LABELS, type ModelChoice, SteeringFields } from '@/components/plan/steering-fields';
import { textBinder } from '@/components/ui/bind-text';
import { Disclosure } from '@/components/ui/disclosure';
import { Field, Input, Select, Textarea } from '@/components/ui/field';
import { Segmented } from '@/components/ui/segmented';
import { type Draft, takesJudge } from './draft';

interface MoreOptionsProps {
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
  models: ModelChoice[];
}

/** What most runs leave alone: pins, seeds, the referee's files, the base and the web. */
export function MoreOptions({ draft, change, models }: MoreOptionsProps) {
  const bind = textBinder(draft, change);
  return (
    <>
      <Disclosure summary="Steer the planner" className="border-t pt-4">
        <div className="flex flex-col gap-3">
          <p className="text-muted">
            A pin is never overridden. A seed is where learning starts, and fades as results arrive.
          </p>
          <SteeringFields
            value={draft.steering}
            onChange={(steering) => change({ steering })}
            models={models}
            renderAside={(dial) => (
              <Segmented
                label={`Seed or pin: ${DIAL_LABELS[dial]}`}
                options={['seed', 'pin']}
                value={draft.seeded[dial] ? 'seed' : 'pin'}
                onChange={(mode) => change({ seeded: { ...draft.seeded, [dial]: mode === 'seed' } })}
              />
            )}
          />
          {takesJudge(draft) && (
            <Field
              label="Judge’s criteria"
              hint="For a market with no referee: what makes one entry better than another. They are signed before any work."
            >
              <Textarea className="min-h-14" {...bind('judge')} />
            </Field>
          )}
          <Field label="Task type" hint="Results are compared within a type.">
            <Input placeholder="Worked out from the need" {...bind('taskType')} />
          </Field>
        </div>
      </Disclosure>
      <Disclosure summary="The referee’s files" className="border-t pt-4">
        <div className="grid gap-3 sm:grid-cols-2">
          <Field
            label="Protect"
            hint="Globs, one a line, that count as checks. Tests and their settings always do."
          >
            <Textarea className="min-h-14 font-mono" {...bind('protect')} />
          </Field>
          <Field label="Holdout" hint="Globs, one a line, that the referee sees and no agent does.">
            <Textarea className="min-h-14 font-mono" {...bind('holdout')} />
          </Field>
        </div>
      </Disclosure>
      <Disclosure summary="Starting point and web access" className="border-t pt-4">
        <div className="grid gap-3 sm:grid-cols-2">
          <Field label="Start from" hint="A branch, tag or commit of the project.">
            <Input
              placeholder="Its current branch"
              disabled={!draft.projectId}
              className="font-mono"
              {...bind('base')}
            />
          </Field>
          <Field
            label="Web pages"
            hint={
              draft.anyHost
                ? 'In this run, agents may read any public host with no card.'
                : 'Each new host needs a card.'
            }
          >
            <Select
              value={draft.anyHost ? 'any' : 'ask'}
              onChange={(event) => change({ anyHost: event.target.value === 'any' })}
            >
              <option value="ask">Ask for each host</option>
              <option value="any">Allow any public host</option>
            </Select>
          </Field>
        </div>
      </Disclosure>
    </>
  );
}
