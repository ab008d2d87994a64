// Replays a repository's commits as an agent's work, each on its parent, through to the merge. See docs/verdict.md.
//   npx tsx bench/real-commits.ts REPOSITORY [--count 20] [--setup COMMAND] [--referee COMMAND]
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { oneLine } from '@/lib/core/text';
import type { RunView } from '@/lib/owner/views';
import { allRows } from '@/lib/payoff/store';
import { openEngine } from '@/lib/server/engine';
import { removeTree } from '@/lib/workspace/disk';
import { type Move, say, use } from '@/simulator/moves';
import { startSimulator } from '@/simulator/simulator';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: 'string', default: '20' },
    setup: { type: 'string' },
    referee: { type: 'string' },
  },
});
const scratch = await mkdtemp(path.join(tmpdir(), 'headcount-replay-'));
const repo = path.join(scratch, 'repository');
await execa('git', ['clone', '--quiet', positionals[0] ?? '.', repo]);
const git = async (...args: string[]) => (await execa('git', args, { cwd: repo })).stdout;

let moves: Move[] = [];
const simulator = await startSimulator({ script: ({ step }) => moves[step] ?? say('Done.') });
const engine = await openEngine({ home: path.join(scratch, 'home'), ...simulator.endpoint });
const { owner } = engine;
const suggested = await owner.suggestProject({ path: repo });
const project = await owner.saveProject({
  ...suggested,
  path: repo,
  setup: values.setup ?? suggested.setup,
  referee: values.referee ?? suggested.referee,
});

async function approve(run: RunView, kind: string): Promise<RunView> {
  const card = run.cards.find((each) => each.status === 'open' && each.kind === kind);
  let now = card ? await owner.approve({ cardId: card.id }) : run;
  for (; now.status === 'running'; now = await owner.run({ runId: run.id })) await sleep(100);
  return now;
}

async function replay(commit: string) {
  await git('checkout', '--quiet', '--force', '-B', 'replay', `${commit}^`);
  const { stdout: patch } = await execa('git', ['diff', '--binary', `${commit}^`, commit], {
    cwd: repo,
    encoding: 'base64',
    stripFinalNewline: false,
  });
  moves = [
    use('write_file', { path: 'commit.base64', content: patch }),
    use('bash', { command: 'base64 -d commit.base64 | git apply; rm commit.base64' }),
  ];
  const need = await git('log', '-1', '--format=%s', commit);
  const pins = { pattern: 'solo', model: 'claude-sonnet-5-6', budgetUsd: 50 } as const;
  const offered = await approve(
    await owner.submit({ need, projectId: project.id, taskType: 'replay', pins }),
    'plan',
  );
  const merged = await approve(offered, 'merge');
  if (!merged.endedAt) await owner.stop({ runId: merged.id });
  const isSameTree = (await git('rev-parse', 'HEAD^{tree}')) === (await git('rev-parse', `${commit}^{tree}`));
  const { referee, cards } = offered;
  console.error(
    `${commit.slice(0, 7)} ${oneLine(need, 60)}\n  ${referee?.verdict?.reason ?? cards[0]?.title}`,
  );
  return {
    verdict: referee?.verdict?.result ?? offered.status,
    changesChecks: Boolean(referee?.after?.restored.length),
    tests: referee?.after?.tests?.length ?? 0,
    merged: merged.mergedAs !== null && isSameTree,
    greenAfter: (await owner.checkProject({ id: project.id })).check.result === 'pass',
    failureRows: (await allRows(engine.db)).filter((row) => row.runId === merged.id && !row.success).length,
  };
}

// Commits that touch only prose or CI settings would prove little.
const code = ['.', ':!*.md', ':!*.rst', ':!.github', ':!docs'];
const commits = await git(
  'rev-list',
  '--no-merges',
  '--min-parents=1',
  `--max-count=${values.count}`,
  'HEAD',
  '--',
  ...code,
);
const results: Record<string, Awaited<ReturnType<typeof replay>>> = {};
for (const commit of commits.split('\n')) results[commit.slice(0, 7)] = await replay(commit);
console.table(results);

await engine.close();
await simulator.close();
await removeTree(scratch);
