import { readFile } from 'node:fs/promises';
import { say } from '@/simulator/moves';
import { commit } from '@/tests/delivery/commit';
import { bash, FIXED, REFEREE, write } from '@/tests/engine/fixtures';
import { MARKED, TOKEN, unpack } from '@/tests/strays/support';
import { cast } from '@/tests/support/cast';
import { expect, test } from './support/fixtures';
import { button, card, openRun, runStatus } from './support/screen';

test('a merge card names what strayed in and what was left out, which is downloaded after the merge', async ({
  page,
  site,
  repo,
}) => {
  commit(repo, { '.gitignore': 'out/\ncoverage/\n' });
  const lead = [
    write('sum.js', FIXED),
    write('notes.txt', MARKED + TOKEN),
    bash('mkdir out coverage; echo Findings > out/report.md; touch coverage/index.html'),
    say('Fixed.'),
    say('The notes are a fixture.'),
  ];
  site.play(cast({ lead }));
  await openRun(page, await site.start({ repo, referee: REFEREE }));
  const merge = card(page, 'merge');
  await expect(merge).toContainText('Recommendation: Send it back');
  await expect(merge.getByRole('group', { name: 'Should not be in the commit' })).toContainText(
    /notes\.txt:1: conflict markers.*notes\.txt:6: a likely secret.*The notes are a fixture/,
  );
  await expect(merge.getByRole('group', { name: 'Not in the commit', exact: true })).toContainText(
    'out/report.md',
  );

  await button(merge, 'Merge').click();
  await expect(runStatus(page)).toContainText('done');
  await expect(merge).toBeHidden();
  const link = page.getByRole('link', { name: 'Download from @lead' });
  const [download] = await Promise.all([page.waitForEvent('download'), link.click()]);
  expect(download.suggestedFilename()).toMatch(/^run\w+-lead\.tar\.gz$/);
  expect(await unpack(await readFile(await download.path()))).toEqual({
    'lead/left-out/out/report.md': 'Findings\n',
  });
});
