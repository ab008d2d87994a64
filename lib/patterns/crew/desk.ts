import type { z } from 'zod';
import { direct, message } from '@/lib/patterns/members';
import type { Brief, Effect, Kit } from '@/lib/supervisor/pattern';
import type { InputOf, JobName } from './jobs/jobs';
import { type Reading, readBlock } from './read-block';
import { type Crew, known, type Role, type Work } from './state';

/** No role has a tool that reaches another member, hires or merges. */
export const ROLES: Record<Role, { role: string; kit: Kit }> = {
  scout: { role: 'scout', kit: 'reader' },
  lead: { role: 'crew-lead', kit: 'blind' },
  builder: { role: 'crew-builder', kit: 'blind' },
  tester: { role: 'test-author', kit: 'blind' },
  reviewer: { role: 'crew-reviewer', kit: 'reader' },
};

export const handleOf = (role: Role, { head }: Brief): string => (role === 'lead' ? head : `${head}.${role}`);

/** Hires a member, or finds it on the team, and starts it on a new conversation. */
export function startFresh(role: Role, brief: Brief, model: string, text: string, at: string): Effect[] {
  const handle = handleOf(role, brief);
  return [
    { type: 'hire', handle, ...ROLES[role], model, at, text: '' },
    { type: 'restart', handle, model, text, at },
  ];
}

/** One step of the reducer: a private copy of the state to edit, and the effects decided so far. */
export class Desk {
  readonly state: Crew;
  readonly effects: Effect[] = [];

  constructor(
    before: Crew,
    readonly brief: Brief,
  ) {
    this.state = structuredClone(before);
  }

  get work(): Work {
    return known(this.state.work);
  }

  /** Gives a role its next task, in a checkout at `at`. One on the wrong model is started fresh, never resumed. */
  summon(role: Role, task: string, values: object, at: string, model = this.modelOf(role)): void {
    const { state, brief } = this;
    const text = message(`crew/${task}`, brief, values);
    if (state.seats[role] === model) this.effects.push(direct(handleOf(role, brief), text, at));
    else this.effects.push(...startFresh(role, brief, model, text, at));
    state.seats[role] = model;
    state.awaited.push(role);
    state.reminded = state.reminded.filter((each) => each !== role);
  }

  /** Tells a role what is wrong with its report, once for each task. False when it has been told already. */
  remind(role: Role, fault: string): boolean {
    const { state, brief } = this;
    if (state.reminded.includes(role)) return false;
    state.reminded.push(role);
    state.awaited.push(role);
    this.effects.push(direct(handleOf(role, brief), message('crew/remind', brief, { fault })));
    return true;
  }

  /** Null while the role is being asked again. A fault is therefore its second. */
  read<Value>(role: Role, report: string, form: z.ZodType<Value>): Reading<Value> | null {
    const reading = readBlock(report, form);
    return 'fault' in reading && this.remind(role, reading.fault) ? null : reading;
  }

  run<Name extends JobName>(job: Name, input: InputOf<Name>): void {
    this.effects.push({ type: 'job', job, input });
  }

  note(text: string): void {
    this.effects.push({ type: 'note', text });
  }

  private modelOf(role: Role): string {
    return role === 'lead' ? this.brief.shape.model : known(this.state.routing)[role];
  }
}
