import { expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '@/lib/db/open';
import { addPerson, changeStanding, findPerson, issueLink } from '@/lib/owner/access/people';
import { createToken, findToken } from '@/lib/owner/access/tokens';
import { accessCommands } from '@/lib/owner/commands/access';
import { Access } from '@/lib/server/access';
import { SignIn } from '@/lib/server/sign-in';
import { tempDir } from '../support/folder';
import { createTestDatabase } from '../support/postgres';
import { tokenOf } from './browser';

const password = 'correct horse battery';

async function open() {
  const { db, close } = await openDatabase({ url: await createTestDatabase() });
  onTestFinished(close);
  const access = await Access.open(db, tempDir());
  const { signIn } = access;
  const invite = async (name: string, role: 'owner' | 'viewer', issuer: string | null = null) =>
    tokenOf((await issueLink(db, (await addPerson(db, name, role))!, issuer)).path);
  return { db, access, signIn, invite, token: tokenOf((await signIn.setupPath())!) };
}

function travel(ms: number) {
  vi.setSystemTime(Date.now() + ms);
  onTestFinished(() => void vi.useRealTimers());
}

test('a link sets the password once, even when used twice at the same moment', async () => {
  const { signIn, token } = await open();
  expect(await signIn.withPassword('', '')).toBeNull();
  await expect(signIn.joinWithPassword(token, 'short')).rejects.toThrow('8 to 1000 characters');

  const results = await Promise.allSettled([1, 2].map(() => signIn.joinWithPassword(token, password)));
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(results).toContainEqual({
    status: 'fulfilled',
    value: await signIn.withPassword(' Owner ', password),
  });
  expect(await signIn.withPassword('somebody', password)).toBeNull();
  expect(await signIn.setupPath()).toBeNull();
});

test('a link ends when a newer one is asked for, and after a day', async () => {
  const { db, signIn, token } = await open();
  const newer = tokenOf((await accessCommands.passwordLink.run({ db } as any, { issuer: null })).path);
  const invitees = await Promise.all([token, newer, ''].map((each) => signIn.invitee(each)));
  expect(invitees.map((invitee) => invitee?.name)).toEqual([undefined, 'owner', undefined]);
  travel(25 * 60 * 60 * 1000);
  expect(await signIn.invitee(newer)).toBeUndefined();
});

test('guesses at one name are limited for a minute, however many servers they are sent to at once', async () => {
  const { db, signIn, token, invite } = await open();
  await signIn.joinWithPassword(token, password);
  await signIn.joinWithPassword(await invite('reviewer', 'viewer'), password);
  travel(0);
  const guesses = await Promise.allSettled(
    Array.from({ length: 15 }, (_, n) => new SignIn(db).withPassword(n % 2 ? 'owner' : '', `guess ${n}`)),
  );
  expect(guesses.filter(({ status }) => status === 'rejected')).toHaveLength(5);
  await expect(signIn.withPassword('owner', password)).rejects.toThrow('Wait a minute');
  expect(await signIn.withPassword('reviewer', password)).not.toBeNull();
  travel(61_000);
  expect(await signIn.withPassword('owner', password)).not.toBeNull();
});

test('an outside account gets in only once a link has tied it to a person', async () => {
  const { signIn, token, invite } = await open();
  expect(await signIn.withIdentity('github 7')).toBeNull();
  const edition = await signIn.withIdentity('github 7', token);
  expect(edition).not.toBeNull();
  expect(await signIn.withIdentity('github 8', token)).toBeNull();

  const anothers = await invite('reviewer', 'viewer');
  expect(await signIn.withIdentity('github 7', anothers)).toBe(edition);
  expect(await signIn.invitee(anothers)).toMatchObject({ name: 'reviewer' });
});

test('an owner who steps down keeps no way back, and the last one cannot step down', async () => {
  const { db, signIn, token, invite } = await open();
  await signIn.joinWithPassword(token, password);
  const deputysLink = await invite('deputy', 'owner');
  await expect(changeStanding(db, 'owner', 'viewer')).rejects.toThrow('no owner who can sign in');

  await signIn.joinWithPassword(deputysLink, password);
  const issuer = (await findPerson(db, 'deputy')).id;
  const spareLink = await invite('spare', 'owner', issuer);
  const made = await createToken(db, { name: 'laptop', role: 'owner', issuer });
  await changeStanding(db, 'deputy', 'viewer');
  expect(await signIn.invitee(spareLink)).toBeUndefined();
  expect(await findToken(db, made.token)).toMatchObject({ role: 'viewer' });
  await changeStanding(db, 'deputy', null);
  expect(await findToken(db, made.token)).toBeNull();
});

test('two installations on one host share no cookie name', async () => {
  const names = [await open(), await open()].flatMap(({ access }) =>
    Object.values(access.authOptions(false).cookies!).map(({ name }) => name),
  );
  expect(new Set(names).size).toBe(6);
});
