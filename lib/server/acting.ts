import { eq } from 'drizzle-orm';
import { log } from '@/lib/core/log';
import { isProblem } from '@/lib/core/problem';
import { only } from '@/lib/db/db';
import { audit } from '@/lib/db/schema/access';
import { describeInput } from '@/lib/owner/access/audit';
import type { CommandName, Owner } from '@/lib/owner/api';
import type { Command } from '@/lib/owner/command';
import { COMMANDS } from '@/lib/owner/commands';
import type { Engine } from './engine';
import { countTry } from './rate-limit';
import { type Actor, Forbidden, objection } from './rights';

type Parts = Pick<Engine, 'db' | 'owner'>;

const MAKES_CREDENTIALS: CommandName[] = ['invite', 'passwordLink', 'createToken'];

/** Planning spends a little with no card, so a parent agent in a loop must not go on for ever. */
const AGENTS_NEEDS = {
  most: 30,
  windowMs: 60 * 60 * 1000,
  message: 'An agent’s token may plan or submit 30 needs an hour. Wait, or ask an owner to submit this one.',
};

const runIdIn = (result: unknown) =>
  result instanceof Object && 'traffic' in result && 'id' in result ? String(result.id) : undefined;

/** The entry is written first, so that no crash can leave a decision without one. */
async function audited({ db }: Parts, entry: typeof audit.$inferInsert, decide: () => Promise<unknown>) {
  const { seq } = only(await db.insert(audit).values(entry).returning({ seq: audit.seq }));
  const thisEntry = eq(audit.seq, seq);
  const close = (change: Partial<typeof entry> | null) =>
    (change ? db.update(audit).set(change) : db.delete(audit))
      .where(thisEntry)
      .catch((error) => log.error(error, 'Could not close an entry of the audit log'));
  try {
    const result = await decide();
    await close({ outcome: 'done', runId: runIdIn(result) });
    return result;
  } catch (error) {
    // Bad input decided nothing, and may be a key pasted in the wrong place.
    if (isProblem(error)) await close(error.kind === 'refused' ? { outcome: 'refused' } : null);
    else await close({ outcome: 'failed' });
    throw error;
  }
}

/** A referee runs before any card, so an agent elsewhere could read whatever repository it can name. */
async function strayRepository({ owner }: Parts, { role, isLocal }: Actor, { repo }: { repo?: unknown }) {
  if (role !== 'agent' || isLocal || !repo) return null;
  return (await owner.projects({})).some(({ path }) => path === repo)
    ? null
    : new Forbidden('Only an owner can name a repository that is not a saved project. Ask one to add it.');
}

async function perform(parts: Parts, actor: Actor, name: CommandName, given: unknown): Promise<unknown> {
  const { db, owner } = parts;
  const command: Command = COMMANDS[name];
  const entry = { who: actor.name, via: actor.via, command: name };

  const forbidden =
    objection(actor.role, name, command.kind, Object(given)) ??
    (await strayRepository(parts, actor, Object(given)));
  if (forbidden) {
    if (command.kind === 'action')
      await db.insert(audit).values({ ...entry, details: {}, outcome: 'refused' });
    throw forbidden;
  }

  const input = MAKES_CREDENTIALS.includes(name) ? { ...Object(given), issuer: actor.personId } : given;
  const run = () => (owner[name] as (input: unknown) => Promise<unknown>)(input);
  if (command.kind === 'query') return run();
  const checked = command.input.safeParse(input);
  // The command itself says what is wrong with its input.
  if (!checked.success) return run();

  if (actor.role === 'agent') await countTry(db, `needs ${actor.name} ${actor.via}`, AGENTS_NEEDS);
  return audited(
    parts,
    { ...entry, ...(await describeInput(db, Object(checked.data))), outcome: 'begun' },
    run,
  );
}

/** The commands as one actor may use them. Pages, server actions and the API have no other way in. */
export const actingAs = (parts: Parts, actor: Actor): Owner =>
  Object.fromEntries(
    Object.keys(COMMANDS).map((name) => [
      name,
      (input: unknown) => perform(parts, actor, name as CommandName, input),
    ]),
  ) as Owner;
