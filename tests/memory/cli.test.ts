import { expect, test } from 'vitest';
import { brokenRepository } from '@/tests/engine/fixtures';
import { install } from '@/tests/support/installation';

test('`headcount memory` finds its project by --repo, before or after the verb, or by the folder', async () => {
  const { cli, json } = await install();
  const repo = brokenRepository();
  const added = await json(['memory', 'add', 'The sum subtracts.', '--cite', 'sum.js:1', '--repo', repo]);
  expect(added.value).toMatchObject({ kind: 'lesson', cites: [{ path: 'sum.js', line: 1 }] });
  expect((await cli(['memory', '--repo', repo, 'search', 'subtract'])).stdout).toContain(added.value.id);
  expect((await cli(['memory', 'export'], { cwd: repo })).stdout).toContain(
    '- The sum subtracts. (sum.js:1;',
  );
  expect(await cli(['memory'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('not a git repository'),
  });
});
