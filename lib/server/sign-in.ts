import { and, eq, gt } from 'drizzle-orm';
import { digestOf } from '@/lib/core/digest';
import { refused } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { audit, links, people } from '@/lib/db/schema/access';
import { firstOwner, issueLink, joinedPeople, type Person } from '@/lib/owner/access/people';
import { randomToken } from '@/lib/owner/access/secret';
import { hashPassword, isPassword } from './passwords';
import { countTry } from './rate-limit';

// Not by address: behind a proxy there is only one.
const GUESSES = { windowMs: 60_000, message: 'Too many wrong passwords. Wait a minute and try again.' };
const FOR_ONE_NAME = { ...GUESSES, most: 10 };
const FOR_ALL_NAMES = { ...GUESSES, most: 60 };

const isLive = (token: string) => and(eq(links.digest, digestOf(token)), gt(links.expiresAt, new Date()));
const deadLink = () => refused('This link has been used or has expired. Ask an owner for a new one.');

/** Each way in gives the person's edition, for their session to carry, or null for a stranger. */
export class SignIn {
  constructor(private readonly db: Db) {}

  async countPeople(): Promise<number> {
    return (await joinedPeople(this.db)).length;
  }

  /** While nobody can sign in. It ends no earlier link, which another server may have just printed. */
  async setupPath(): Promise<string | null> {
    if ((await this.countPeople()) > 0) return null;
    return (await issueLink(this.db, await firstOwner(this.db), null)).path;
  }

  async invitee(token: string): Promise<Pick<Person, 'id' | 'name' | 'role'> | undefined> {
    const { id, name, role } = people;
    const linked = this.db.select({ id, name, role }).from(links).innerJoin(people, eq(id, links.personId));
    return (await linked.where(isLive(token)))[0];
  }

  /** No name stands for the first person, so that someone alone here needs none. */
  async withPassword(typedName: string, password: string): Promise<string | null> {
    const name = typedName.trim().normalize('NFKC').toLowerCase();
    const person = (await joinedPeople(this.db)).find((each) => !name || each.name === name);
    // Counted before the hash, so that guesses sent all at once are limited too.
    const refunds = [
      await countTry(this.db, `guesses ${digestOf(person?.name ?? name)}`, FOR_ONE_NAME),
      await countTry(this.db, 'guesses', FOR_ALL_NAMES),
    ];
    const isRight = await isPassword(password, person?.password);
    if (person) await this.#record(person, 'signIn', isRight ? 'done' : 'refused');
    if (!person || !isRight) return null;
    for (const refund of refunds) await refund();
    return person.edition;
  }

  async joinWithPassword(token: string, password: string): Promise<string> {
    if (!(await this.invitee(token))) throw deadLink();
    return this.#join(token, { password: await hashPassword(password), identity: null });
  }

  /** An outside account gets in only once a link has tied it to a person. Its e-mail address proves nothing. */
  async withIdentity(identity: string, linkToken = ''): Promise<string | null> {
    const [known] = await this.db.select().from(people).where(eq(people.identity, identity));
    const invitee = await this.invitee(linkToken);
    if (invitee && (!known || known.id === invitee.id))
      return this.#join(linkToken, { password: null, identity });
    if (known) await this.#record(known, 'signIn', 'done');
    return known?.edition ?? null;
  }

  /** Uses up all of the person's links, and ends their older sessions. */
  async #join(token: string, proof: Pick<Person, 'password' | 'identity'>): Promise<string> {
    const edition = randomToken();
    await this.db.transaction(async (tx) => {
      const [link] = await tx.delete(links).where(isLive(token)).returning();
      if (!link) throw deadLink();
      await tx.delete(links).where(eq(links.personId, link.personId));
      const joined = await tx
        .update(people)
        .set({ ...proof, edition })
        .where(eq(people.id, link.personId))
        .returning();
      for (const person of joined) await this.#record(person, 'useLink', 'done', tx);
    });
    return edition;
  }

  async #record({ name }: Person, command: string, outcome: 'done' | 'refused', db = this.db): Promise<void> {
    await db.insert(audit).values({ who: name, via: 'dashboard', command, details: {}, outcome });
  }
}
