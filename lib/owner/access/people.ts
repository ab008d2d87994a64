import { eq, isNotNull } from 'drizzle-orm';
import { digestOf } from '@/lib/core/digest';
import { newId } from '@/lib/core/id';
import { notFound, refused } from '@/lib/core/problem';
import { type Db, only } from '@/lib/db/db';
import { links, people } from '@/lib/db/schema/access';
import { randomToken } from './secret';

export type Person = typeof people.$inferSelect;

export interface PersonView extends Pick<Person, 'name' | 'role'> {
  /** Null until they have used their link. */
  signsInWith: 'password' | 'github' | 'oidc' | null;
  createdAt: string;
}

export interface LinkView {
  name: string;
  /** Follows the dashboard's address. It is shown only now. */
  path: string;
  expiresAt: string;
}

const FIRST_OWNER = 'owner';
const LINK_LIFETIME_MS = 24 * 60 * 60 * 1000;

export const listPeople = async (db: Db): Promise<PersonView[]> =>
  (await db.select().from(people).orderBy(people.createdAt)).map((person) => ({
    name: person.name,
    role: person.role,
    signsInWith: signsInWith(person),
    createdAt: person.createdAt.toISOString(),
  }));

function signsInWith({ password, identity }: Person): PersonView['signsInWith'] {
  if (identity) return identity.startsWith('github ') ? 'github' : 'oidc';
  return password ? 'password' : null;
}

/** Those who can sign in, in the order they were added. */
export const joinedPeople = (db: Db): Promise<Person[]> =>
  db.select().from(people).where(isNotNull(people.edition)).orderBy(people.createdAt);

export async function findPerson(db: Db, name: string): Promise<Person> {
  const [person] = await db.select().from(people).where(eq(people.name, name));
  if (!person) throw notFound(`Nobody here is called ${name}. List the people with \`headcount people\`.`);
  return person;
}

/** Undefined when the name is taken. */
export async function addPerson(db: Db, name: string, role: Person['role']): Promise<Person | undefined> {
  const person = { id: newId('person'), name, role };
  return (await db.insert(people).values(person).onConflictDoNothing().returning())[0];
}

/** The owner who was added first; on a new installation, made here. */
export async function firstOwner(db: Db): Promise<Person> {
  const owners = () => db.select().from(people).where(eq(people.role, 'owner')).orderBy(people.createdAt);
  if ((await owners()).length === 0) await addPerson(db, FIRST_OWNER, 'owner');
  return only(await owners());
}

export async function issueLink(db: Db, person: Person, issuer: string | null): Promise<LinkView> {
  const token = randomToken();
  const expiresAt = new Date(Date.now() + LINK_LIFETIME_MS);
  await db.insert(links).values({ digest: digestOf(token), personId: person.id, issuer, expiresAt });
  return { name: person.name, path: `/welcome?token=${token}`, expiresAt: expiresAt.toISOString() };
}

/** Gives a person another role or, with null, removes them. */
export const changeStanding = (db: Db, name: string, role: Person['role'] | null): Promise<void> =>
  db.transaction(async (tx) => {
    // Locked, so that two owners cannot remove each other at the same moment.
    const owners = await tx.select().from(people).where(eq(people.role, 'owner')).for('update');
    const { id, role: present } = await findPerson(tx, name);
    if (present === 'owner' && role !== 'owner') {
      if (!owners.some((owner) => owner.id !== id && owner.edition))
        throw refused(
          `That would leave no owner who can sign in. Make someone besides ${name} an owner first.`,
        );
      // They have seen the links they issued, and could come back through one.
      await tx.delete(links).where(eq(links.issuer, id));
    }
    await (role ? tx.update(people).set({ role }) : tx.delete(people)).where(eq(people.id, id));
  });
