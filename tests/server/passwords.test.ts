import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Access } from '@/lib/server/access';
import { tokenOf } from './browser';

const password = 'correct horse battery';

function open() {
  const home = mkdtempSync(path.join(tmpdir(), 'headcount-access-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const access = new Access(home);
  const { passwords } = access;
  return { access, passwords, token: tokenOf(passwords.issueLink('http://localhost')) };
}

function travel(ms: number) {
  vi.setSystemTime(Date.now() + ms);
  onTestFinished(() => void vi.useRealTimers());
}

test('a link sets the password once, even when used twice at the same moment', async () => {
  const { passwords, token } = open();
  const results = await Promise.allSettled([
    passwords.set({ token, password }),
    passwords.set({ token, password }),
  ]);
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(passwords.isLinkValid(token)).toBe(false);
  expect(await passwords.verify(password)).toBe(passwords.edition());
});

test('a link ends when a newer one is printed, and after a day', () => {
  const { passwords, token } = open();
  const newer = tokenOf(passwords.issueLink('http://localhost'));
  expect([token, newer, ''].map((each) => passwords.isLinkValid(each))).toEqual([false, true, false]);
  travel(25 * 60 * 60 * 1000);
  expect(passwords.isLinkValid(newer)).toBe(false);
});

test('a short password is refused and does not use up the link', async () => {
  const { passwords, token } = open();
  await expect(passwords.set({ token, password: 'short' })).rejects.toThrow('8 to 1000 characters');
  expect(passwords.isLinkValid(token)).toBe(true);
});

test('nothing signs in before a password is set', async () => {
  expect(await open().passwords.verify('')).toBeNull();
});

test('guesses sent all at once are still limited, for a minute', async () => {
  const { passwords, token } = open();
  await passwords.set({ token, password });
  const guesses = await Promise.allSettled(
    Array.from({ length: 15 }, (_, n) => passwords.verify(`guess ${n}`)),
  );
  expect(guesses.filter(({ status }) => status === 'rejected')).toHaveLength(5);
  await expect(passwords.verify(password)).rejects.toThrow('Wait a minute');
  travel(61_000);
  expect(await passwords.verify(password)).not.toBeNull();
});

test('two installations on one host share no cookie name', () => {
  const names = [open(), open()].flatMap(({ access }) =>
    Object.values(access.authOptions(false).cookies!).map(({ name }) => name),
  );
  expect(new Set(names).size).toBe(6);
});
