import { statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import type { Environment } from '@/lib/workspace/types';
import { run, sh, startTeam } from './support';

const startWith = (limits: Environment['limits']) =>
  startTeam(undefined, { environment: { setup: null, limits } });
const fill = (file: string, megabytes: number) => `head -c ${megabytes}M /dev/urandom > ${file}`;
const SPREAD = ['a', '~/b', '/tmp/c'].map((file) => fill(file, 12)).join('; ');

test('a command that fills its checkout, home and /tmp is stopped, and can then only delete', async () => {
  const { checkout, hire } = await startWith({ diskMb: 32 });
  expect(await run(checkout, `${SPREAD}; sleep 600`)).toMatchObject({
    exitCode: null,
    overLimit: 'disk',
    output: expect.stringMatching(/Stopped for writing too much.*may hold 32 MB/),
  });
  expect(await run(checkout, 'echo more > more')).toMatchObject({ overLimit: 'disk' });
  await expect(checkout.writeFile('more', 'more')).rejects.toThrow(/may hold 32 MB.*Delete files/);
  expect(await sh(await hire('other'), 'echo fine > more; cat more')).toBe('fine');

  expect(await sh(checkout, 'sleep 0.2; rm a ~/b')).toBe('');
  await checkout.writeFile('more', 'room again');
  expect(await sh(checkout, `${fill('a', 5)}; cat more`)).toBe('room again');
});

test('one huge write ends at the limit, and space cannot be reserved', async () => {
  const { checkout } = await startWith({ diskMb: 32 });
  expect((await run(checkout, 'fallocate -l 20M reserved')).output).toContain('not supported');
  expect(await run(checkout, 'dd if=/dev/zero of=huge bs=200M count=2')).toMatchObject({
    overLimit: 'disk',
    output: expect.stringContaining('may hold 32 MB'),
  });
  expect(await sh(checkout, 'stat -c %s huge; rm huge')).toBe(String(32 * 2 ** 20));
});

test('files that are deleted but still open count', async () => {
  const { checkout } = await startWith({ diskMb: 32 });
  const hoard = 'exec 5>a 6>b; rm a b; for fd in 5 6; do head -c 20M /dev/urandom >&$fd; done; sleep 600';
  expect(await run(checkout, hoard)).toMatchObject({ exitCode: null, overLimit: 'disk' });
  expect(await sh(checkout, 'echo free > a; cat a')).toBe('free');
});

test('a save that would pass the limit is refused, and leaves the files and commits', async () => {
  const { checkout, team, base } = await startWith({ diskMb: 128 });
  await sh(checkout, `git commit -q --allow-empty -m Mine; ${fill('a', 60)}; ${fill('b', 60)}`);
  await expect(checkout.save('Work')).rejects.toThrow(/may hold 128 MB.*could not be saved/);
  expect(await sh(checkout, 'rm a b; git log -1 --format=%s')).toBe('Mine');
  await checkout.writeFile('small', '');
  expect((await team.diff(base, await checkout.save('Work'))).files).toMatchObject([{ path: 'small' }]);
});

test('set-up and checks have the limit too', async () => {
  const limits = { diskMb: 32 };
  const { check, team, base } = await startWith(limits);
  expect(await check(`${SPREAD}; sleep 600`)).toMatchObject({
    result: 'fail',
    output: expect.stringContaining('may hold 32 MB'),
  });
  const environment = { setup: `${SPREAD}; sleep 600`, limits };
  await expect(team.checkout('other', { commit: base, environment })).rejects.toThrow('may hold 32 MB');
});

test('below the floor of free space nothing is written or checked out, and files can be deleted', async () => {
  const { team, base } = await startTeam();
  const { blocks, bsize } = statfsSync(tmpdir());
  const environment = { setup: null, limits: { freeDiskMb: Math.ceil((blocks * bsize) / 2 ** 20) } };
  const checkout = await team.checkout('lead', { commit: base, environment });
  expect(await run(checkout, 'echo more > more')).toMatchObject({
    overLimit: 'free disk',
    output: expect.stringMatching(/must keep \d+ MB free/),
  });
  await expect(checkout.writeFile('more', 'more')).rejects.toThrow('must keep');
  await expect(team.checkout('other', { commit: base, environment })).rejects.toThrow('must keep');
  expect((await run(checkout, 'rm a.txt more; ls')).output).toMatch(/^\n\[/);
});
