import { expect, test } from 'vitest';
import { install } from '../support/installation';
import { writeFiles } from '../support/repository';

const HEADER = 'task_type,task_id,pattern,model,width,success,cost_usd';

const rows = Array.from({ length: 40 }, (_, task) => [
  `bug-fix,t${task},solo,cheap,1,${task % 4 === 0 ? 0 : 1},0.01`,
  `bug-fix,t${task},solo,strong,1,1,1`,
]).flat();

const files = {
  'rows.csv': [HEADER, ...rows].join('\n'),
  'bad.csv': [HEADER, rows[0], 'bug-fix,t1,solo,cheap,1,perhaps,0.01'].join('\n'),
};

test('rows are previewed, imported once, compared and exported', async () => {
  const headcount = await install();
  writeFiles(headcount.folder, files);
  const importing = async (...args: string[]) => (await headcount.json(['payoff', 'import', ...args])).value;

  expect(await importing('rows.csv', '--preview')).toMatchObject({ preview: true, added: 80 });
  expect(await importing('rows.csv')).toMatchObject({ added: 80, known: 0 });
  expect((await headcount.cli(['payoff'])).stdout).toMatch(/solo on cheap +75% /);

  writeFiles(headcount.folder, { 'exported.csv': (await headcount.cli(['payoff', 'export'])).stdout });
  expect(await importing('exported.csv')).toMatchObject({ added: 0, known: 80 });

  const bad = await headcount.cli(['payoff', 'import', 'bad.csv']);
  expect(bad).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('line 3: success "perhaps"') });
});

test('replay needs no server or key, and gives the same answer twice', async () => {
  const headcount = await install({ env: { ANTHROPIC_API_KEY: undefined } });
  writeFiles(headcount.folder, files);
  const replay = async (...args: string[]) => (await headcount.json(['replay', 'rows.csv', ...args])).value;
  const mostAttempts = ({ tasks }: any) => Math.max(...tasks.map((task: any) => task.attempts.length));

  const report = await replay('--warm', '30');
  expect(report.tasks).toHaveLength(10);
  expect(await replay('--warm', '30')).toEqual(report);
  expect([mostAttempts(report), mostAttempts(await replay('--no-referee'))]).toEqual([2, 1]);
  expect(await headcount.server()).toBeNull();

  const bad = await headcount.cli(['replay', 'bad.csv']);
  expect(bad).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('line 3') });
});
