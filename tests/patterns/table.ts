import { expect } from 'vitest';
import type { PatternName } from '@/lib/core/words';
import { verdictOn } from '@/lib/supervisor/assignments/repairs';
import type { Brief, Effect, Pattern, PatternEvent, Reported } from '@/lib/supervisor/pattern';
import type { Check } from '@/lib/verify/types';

export const BASE = 'base000';
export const TASK = 'Make <b>"it"</b> work & keep {{braces}}\n  as typed';
export const NOTES = 'Touch only src/';
export const CHECK_OUTPUT = 'expected 4177 from the holdout';

export const checkOf = (commit: string, result: Check['result']): Check => ({
  commit,
  result,
  output: CHECK_OUTPUT,
  seconds: 1,
  restored: [],
});

export const refereeOf = (before: Check['result'] = 'fail', hidden = false): Brief['referee'] => ({
  command: 'sh check.sh',
  digest: 'd1e5e7d1e5e7d1e5e7',
  before: checkOf(BASE, before),
  hidden,
});

export const JUDGE = { criteria: 'The shortest that rhymes.', digest: '1ad9e1ad9e1ad9e' };

/** What a report holds when its member changed files. */
export const change = (name: string) => ({ commit: `commit-${name}`, patch: `+ ${name}` });

/** Plays the supervisor's side of a pattern, and fails on any effect that the supervisor could not honour. */
export class Table {
  readonly brief: Brief;
  readonly effects: Effect[] = [];
  /** Each member's commit. */
  readonly members = new Map<string, string>();
  readonly working = new Set<string>();
  readonly checking = new Map<string, string>();
  private state: unknown;

  constructor(
    private readonly pattern: Pattern<any>,
    name: PatternName,
    width: number,
    brief: Partial<Brief> = {},
  ) {
    const shape = { pattern: name, model: 'model', width };
    const defaults = { task: TASK, notes: NOTES, head: 'lead', base: BASE, referee: null, judge: null };
    this.brief = { ...defaults, shape, ladder: [shape], ...brief };
    this.apply(pattern.start(this.brief));
  }

  /** `name` is a handle without the head's. */
  report(name: string, report: string, more: Partial<Reported> = {}): Effect[] {
    const handle = handleOf(name);
    const commit = more.commit ?? this.members.get(handle)!;
    this.working.delete(handle);
    this.members.set(handle, commit);
    const patch = commit === BASE ? '' : `+ ${commit}`;
    return this.send({
      type: 'reported',
      handle,
      ending: 'finished',
      report,
      commit,
      patch,
      spent: 1,
      ...more,
    });
  }

  check(
    name: string,
    result: 'pass' | 'fail',
    { canRepair = false, ...more }: Partial<Check> & { canRepair?: boolean } = {},
  ): Effect[] {
    const handle = handleOf(name);
    const commit = this.checking.get(handle)!;
    expect(this.checking.delete(handle), `a check of ${handle} was asked for`).toBe(true);
    const check = { ...checkOf(commit, result), ...more };
    return this.send({ type: 'checked', handle, check, verdict: verdictOn(this.brief, check), canRepair });
  }

  all<T extends Effect['type']>(type: T): Extract<Effect, { type: T }>[] {
    return this.effects.filter((effect) => effect.type === type) as any;
  }

  /** Every message that a member was sent. */
  told(name: string): string[] {
    const messages = this.effects.filter((effect) => effect.type === 'hire' || effect.type === 'direct');
    return messages.filter(({ handle, text }) => handle === handleOf(name) && text).map(({ text }) => text);
  }

  get atWork(): string[] {
    return [...this.working].map((handle) => handle.replace('lead.', ''));
  }

  get result() {
    return this.all('finish')[0];
  }

  get board() {
    return this.pattern.board(this.state, this.brief)!;
  }

  private send(event: PatternEvent): Effect[] {
    return this.apply(this.pattern.react(this.state, event, this.brief));
  }

  private apply({ state, effects }: { state: unknown; effects: Effect[] }): Effect[] {
    this.state = JSON.parse(JSON.stringify(state));
    for (const effect of effects) {
      expect(this.result, 'nothing follows a finish').toBeUndefined();
      this.effects.push(effect);
      if (effect.type === 'check') this.checking.set(effect.handle, effect.commit);
      if (effect.type === 'repair') this.working.add(effect.handle);
      if (effect.type !== 'hire' && effect.type !== 'direct') continue;
      const { handle, text, at } = effect;
      expect(this.members.has(handle), `${handle} is hired once, and first`).toBe(effect.type === 'direct');
      expect(this.working.has(handle), `${handle} has one turn at a time`).toBe(false);
      this.members.set(handle, at ?? this.members.get(handle) ?? BASE);
      if (text) this.working.add(handle);
    }
    return effects;
  }
}

const handleOf = (name: string): string => (name.startsWith('lead') ? name : `lead.${name}`);
