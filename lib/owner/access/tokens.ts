import { eq, or } from 'drizzle-orm';
import { digestOf } from '@/lib/core/digest';
import { newId } from '@/lib/core/id';
import type { Db } from '@/lib/db/db';
import { people, tokens } from '@/lib/db/schema/access';
import { agentTokenOf, randomToken } from './secret';

export type Role = (typeof tokens.$inferSelect)['role'];

export interface TokenView {
  id: string;
  name: string;
  role: Role;
  /** Who made it, unless a data folder's own token did. */
  madeBy: string | null;
  createdAt: string;
}

const withIssuers = (db: Db) =>
  db.select({ token: tokens, issuer: people }).from(tokens).leftJoin(people, eq(people.id, tokens.issuer));

type Row = Awaited<ReturnType<typeof withIssuers>>[number];

const viewOf = ({ token, issuer }: Row): TokenView => ({
  id: token.id,
  name: token.name,
  // A token can never do more than the person who made it can today.
  role: issuer?.role === 'viewer' ? 'viewer' : token.role,
  madeBy: issuer?.name ?? null,
  createdAt: token.createdAt.toISOString(),
});

export const listTokens = async (db: Db): Promise<TokenView[]> =>
  (await withIssuers(db).orderBy(tokens.createdAt)).map(viewOf);

/** Only digests are stored, so this is the one time that the token is seen. */
export async function createToken(db: Db, fields: { name: string; role: Role; issuer: string | null }) {
  const id = newId('token');
  const token = `hc_${randomToken()}`;
  const digests = { digest: digestOf(token), agentDigest: digestOf(agentTokenOf(token)) };
  await db.insert(tokens).values({ id, ...fields, ...digests });
  return { id, name: fields.name, role: fields.role, token };
}

export async function findToken(db: Db, secret: string) {
  const digest = digestOf(secret);
  const [row] = await withIssuers(db).where(or(eq(tokens.digest, digest), eq(tokens.agentDigest, digest)));
  if (!row) return null;
  const view = viewOf(row);
  const role: Role = view.role === 'owner' && digest === row.token.agentDigest ? 'agent' : view.role;
  return { ...view, role, issuer: row.token.issuer };
}
