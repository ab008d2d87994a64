'use client';

import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { submit } from '@/app/actions';
import { AttachButton, AttachedFiles } from '@/components/attachments/attachments';
import { useAttachments } from '@/components/attachments/use-attachments';
import type { ModelChoice } from '@/components/plan/steering-fields';
import { ProjectOptions } from '@/components/projects/project-options';
import { HIRES, HIRES_MEANING } from '@/components/teams/hires';
import { textBinder } from '@/components/ui/bind-text';
import { Field, Input, Select, Textarea } from '@/components/ui/field';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { Panel } from '@/components/ui/page';
import { Segmented } from '@/components/ui/segmented';
import { formatUsd } from '@/lib/core/money';
import { CARES } from '@/lib/core/words';
import type { ProjectView, SettingsView } from '@/lib/owner/views';
import { type Draft, emptyDraft, projectDefaults, toInput, withRecipe } from './draft';
import { LikelyPlan } from './likely-plan';
import { MoreOptions } from './more-options';
import { RecipePicker } from './recipe-picker';

interface NewRunFormProps extends Pick<SettingsView, 'careValues'> {
  projects: ProjectView[];
  firstProject: ProjectView | undefined;
  models: ModelChoice[];
}

export function NewRunForm({ projects, firstProject, models, careValues }: NewRunFormProps) {
  const router = useRouter();
  const [draft, setDraft] = useState(() => emptyDraft(firstProject));
  const change = (changes: Partial<Draft>) => setDraft((before) => ({ ...before, ...changes }));
  const bind = textBinder(draft, change);
  const input = toInput(draft);
  const attachments = useAttachments();

  return (
    <Form
      action={() => submit({ ...input, attachments: attachments.toSend(), wait: false })}
      onDone={(run) => router.push(`/runs/${run.id}`)}
      className="flex flex-col gap-6"
    >
      <RecipePicker chosen={draft.recipe} onChange={(recipe) => setDraft(withRecipe(draft, recipe))} />
      <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_20rem]">
        <div className="flex min-w-0 flex-col gap-5">
          <div {...attachments.zone} className="dropzone flex flex-col gap-2">
            <Field label="Need">
              <Textarea placeholder="What do you want done?" className="min-h-28" {...bind('need')} />
            </Field>
            <div className="flex items-center gap-2">
              <AttachButton attachments={attachments} labelled />
              <p className="text-muted text-xs">
                Screenshots, logs and PDFs. You can drop or paste them too.
              </p>
            </div>
            <AttachedFiles attachments={attachments} />
          </div>
          <Field label="Notes">
            <Textarea
              placeholder="Constraints, and what to leave alone"
              className="min-h-14"
              {...bind('notes')}
            />
          </Field>
          <div className="grid gap-5 sm:grid-cols-2">
            <Field
              label="Project"
              hint={
                <>
                  {draft.recipe?.needsProject && !draft.projectId ? (
                    <span className="text-warn">This recipe works on a repository: choose one.</span>
                  ) : (
                    'Agents work in copies of it.'
                  )}{' '}
                  <Link href="/projects" className="link">
                    Add a project
                  </Link>
                </>
              }
            >
              <Select
                value={draft.projectId}
                onChange={(event) =>
                  change(projectDefaults(projects.find(({ id }) => id === event.target.value)))
                }
              >
                <option value="">None: an empty checkout</option>
                <ProjectOptions projects={projects} />
              </Select>
            </Field>
            <Field label="Referee" hint="Decides success, such as npm test.">
              <Input placeholder="None: you give the verdict" className="font-mono" {...bind('referee')} />
            </Field>
            <Field label="Care" hint={`A success is worth ${formatUsd(careValues[draft.care])} to you.`}>
              <Segmented
                label="Care"
                options={CARES}
                value={draft.care}
                onChange={(care) => change({ care })}
              />
            </Field>
            <Field label="Hires" hint={HIRES_MEANING[draft.hires]}>
              <Segmented
                label="Hires"
                options={HIRES}
                value={draft.hires}
                onChange={(hires) => change({ hires })}
              />
            </Field>
          </div>
          <MoreOptions draft={draft} change={change} models={models} />
        </div>
        <Panel
          role="complementary"
          aria-label="Likely plan"
          className="flex flex-col gap-3 p-4 lg:sticky lg:top-16 lg:mt-6.5"
        >
          {/* Above the plan, whose height changes as the need is typed. */}
          <SubmitButton>Plan this run</SubmitButton>
          <p className="text-center text-muted text-xs">No agent starts until you approve the plan.</p>
          <FormError />
          <h2 className="border-t pt-3 font-semibold">Likely plan</h2>
          {draft.need.trim() ? (
            <LikelyPlan input={input} />
          ) : (
            <p className="text-muted">Type a need to see its likely shape and cost. Looking is free.</p>
          )}
        </Panel>
      </div>
    </Form>
  );
}
