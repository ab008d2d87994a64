import { Problem } from '@/lib/core/problem';
import type { Role } from '@/lib/owner/access/tokens';
import type { CommandName } from '@/lib/owner/api';
import type { Command } from '@/lib/owner/command';

/** Whoever a request comes from. */
export interface Actor {
  /** Null for a data folder's own token, and for tokens made with it. */
  personId: string | null;
  name: string;
  role: Role;
  /** The dashboard, the command line, or a token by name. */
  via: string;
  /** Holds the data folder's own token, or the one derived from it. */
  isLocal?: true;
}

/** Pages show it as any other refusal; the API answers 403. */
export class Forbidden extends Problem {
  constructor(message: string) {
    super('refused', message);
  }
}

const OWNERS_QUERIES: CommandName[] = ['people', 'tokens', 'audit'];

// Both are lists of what is allowed, so that a new command or field is closed to agents until it is added.
const AGENTS_COMMANDS: CommandName[] = [
  'estimate',
  'plan',
  'submit',
  'runs',
  'run',
  'cards',
  'transcript',
  'diff',
  'closingReport',
];

export const AGENTS_NEED_FIELDS = {
  need: true,
  care: true,
  notes: true,
  repo: true,
  base: true,
  taskType: true,
  referee: true,
  protect: true,
  holdout: true,
  judge: true,
  pins: true,
  seeds: true,
} as const;

export function mayRun(role: Role, name: CommandName, kind: Command['kind']): boolean {
  if (role === 'agent') return AGENTS_COMMANDS.includes(name);
  return role === 'owner' || (kind === 'query' && !OWNERS_QUERIES.includes(name));
}

/** Why this role may not run this command with this input, or null if it may. */
export function objection(
  role: Role,
  name: CommandName,
  kind: Command['kind'],
  input: object,
): Forbidden | null {
  if (!mayRun(role, name, kind)) {
    return new Forbidden(
      role === 'agent'
        ? 'An agent’s token can plan, submit needs and read runs. Ask an owner to do this.'
        : 'Viewers can watch, but only an owner can do this. Ask an owner to do it, or to make you one.',
    );
  }
  if (role !== 'agent' || kind === 'query') return null;
  // Such as `hires` and `anyHost`, which answer cards ahead of time, and `setup`, which is given credentials.
  const field = Object.keys(input).find(
    (each) => !Object.hasOwn(AGENTS_NEED_FIELDS, each) && !['projectId', 'attachments'].includes(each),
  );
  return field ? new Forbidden(`Only an owner may set \`${field}\`. Leave it out.`) : null;
}
