import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '@/lib/db/open';
import { migrateTo, SCHEMA_VERSION, SCHEMA_VERSIONS } from '@/lib/db/version';
import { allRows, recordRows } from '@/lib/payoff/store';
import { DATABASES } from '../support/engine';
import { releasedInstallation, releaseText } from './fixtures';

const { runs } = JSON.parse(releaseText('shown.json'));

const PIECES = ['\0', '\ud83d', '\udc00', '😀', '\\', 'u', '0000', '/', '"', "'", '\n', '}]', '"judge":null'];
const TEXTS = fc.sample(fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 12 }), {
  seed: 1,
  numRuns: 300,
});

test.for(DATABASES)(
  'old rows are marked with their referee’s author, and keep any text exactly (%s)',
  async (database) => {
    const { where } = await releasedInstallation(database);
    const { db, pool, close } = await openDatabase(where, SCHEMA_VERSIONS[0]);
    onTestFinished(close);
    const { rows: jobs } = await pool.query('select id, run_id, reports_to, brief from assignments');
    const jobOf = (runId: string) => jobs.find((job) => job.run_id === runId);
    const hire = jobs.find((job) => job.reports_to);
    const authors = [
      [hire.id, 'agent'],
      [jobOf(runs.judged).id, 'judge'],
      // A judge is not called when there is a command.
      [jobOf(runs.offered).id, undefined],
      [jobOf(runs.finished).id, undefined],
      ['imported', undefined],
    ];
    for (const { id, run_id, brief } of jobs) {
      const edited = { ...JSON.parse(brief), task: TEXTS.join('') };
      if (run_id === runs.offered)
        Object.assign(edited, { judge: { criteria: 'Any' }, shape: { pattern: 'market' } });
      await pool.query('update assignments set brief = $1 where id = $2', [JSON.stringify(edited), id]);
    }

    const written = TEXTS.map((text, index) => {
      const [id, refereeBy] = authors[index % authors.length]!;
      const row: any = { taskType: text, taskId: `odd-${index}`, model: text, success: true, costUsd: 1e-7 };
      return { key: `${id}/solo/${text}/1/${index}`, row, refereeBy };
    });
    const marked: any = { taskId: 'odd-marked', refereeBy: 'signed' };
    // The later word on a row is the one to keep.
    await recordRows(db, new Map(written.map(({ key, row }) => [key, { ...row, success: false }])));
    await recordRows(
      db,
      new Map([...written.map(({ key, row }) => [key, row] as const), [`${hire.id}/x`, marked]]),
    );
    const attempt = { key: written[1]!.key, row: { taskType: TEXTS.join('') } };
    await pool.query('update runs set attempt = $1 where id = $2', [JSON.stringify(attempt), runs.judged]);

    await migrateTo(db, SCHEMA_VERSION);
    expect((await allRows(db)).filter(({ taskId }) => taskId.startsWith('odd-'))).toEqual([
      ...written.map(({ row, refereeBy }) => ({ ...row, refereeBy })),
      marked,
    ]);
    const { rows } = await pool.query(`select id, attempt from runs where attempt like '%refereeBy%'`);
    expect(rows.map(({ id, attempt }) => [id, JSON.parse(attempt)])).toEqual([
      [runs.judged, { ...attempt, row: { ...attempt.row, refereeBy: 'judge' } }],
    ]);
  },
);
