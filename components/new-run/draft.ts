import { type Dial, type SteeringText, toSteering, UNSTEERED } from '@/components/plan/steering-fields';
import { toLines } from '@/components/ui/form-data';
import type { Care } from '@/lib/core/words';
import type { Input } from '@/lib/owner/api';
import type { Hires, ProjectView } from '@/lib/owner/views';
import type { Recipe } from './recipes';

/** The new-run form, as typed. */
export interface Draft {
  need: string;
  notes: string;
  care: Care;
  projectId: string;
  base: string;
  anyHost: boolean;
  referee: string;
  hires: Hires;
  taskType: string;
  protect: string;
  holdout: string;
  judge: string;
  steering: SteeringText;
  /** A dial that is set is pinned, unless it is marked here as a seed. */
  seeded: Partial<Record<Dial, boolean>>;
  recipe?: Recipe;
}

const USUAL_CARE = 'medium';

export const projectDefaults = (project: ProjectView | undefined) => ({
  projectId: project?.id ?? '',
  base: '',
  referee: project?.referee ?? '',
  protect: project?.protect.join('\n') ?? '',
});

export const emptyDraft = (project: ProjectView | undefined): Draft => ({
  need: '',
  notes: '',
  care: USUAL_CARE,
  hires: 'ask',
  anyHost: false,
  taskType: '',
  holdout: '',
  judge: '',
  steering: UNSTEERED,
  seeded: {},
  ...projectDefaults(project),
});

/** Swaps one recipe's text for another's, or for none, and keeps whatever the owner wrote. */
export function withRecipe(draft: Draft, recipe: Recipe | undefined): Draft {
  const ownNeed = draft.need === draft.recipe?.need ? '' : draft.need;
  const ownNotes = draft.notes.replace(draft.recipe?.notes ?? '', '').trim();
  return {
    ...draft,
    recipe,
    care: recipe?.care ?? (draft.care === draft.recipe?.care ? USUAL_CARE : draft.care),
    need: ownNeed || (recipe?.need ?? ''),
    notes: [ownNotes, recipe?.notes].filter(Boolean).join('\n\n'),
    steering: { ...draft.steering, pattern: recipe?.pattern ?? '' },
    seeded: { ...draft.seeded, pattern: false },
  };
}

export const takesJudge = ({ steering, seeded }: Draft): boolean =>
  steering.pattern === 'market' && !seeded.pattern;

export function toInput(draft: Draft): Input<'submit'> {
  const { need, notes, care, referee, hires, anyHost, steering, seeded } = draft;
  return {
    need,
    notes,
    care,
    referee,
    hires,
    anyHost,
    base: draft.base.trim() || undefined,
    projectId: draft.projectId || undefined,
    taskType: draft.taskType.trim() || undefined,
    protect: toLines(draft.protect),
    holdout: toLines(draft.holdout),
    judge: (takesJudge(draft) && draft.judge.trim()) || undefined,
    pins: toSteering(steering, (dial) => !seeded[dial]),
    seeds: toSteering(steering, (dial) => seeded[dial] === true),
  };
}
