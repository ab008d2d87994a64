// Installs the last commit in each way that docs/install.md describes, and runs it outside any checkout.
// Usage: npm run test:install -- [--only tarball,git-local] [ANOTHER_NODE_BIN_FOLDER ...]
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { root } from './project.mjs';

const WAYS = ['start', 'tarball-global', 'tarball-local', 'git-global', 'git-local'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: WAYS.join(',') } },
});
const wanted = values.only.split(',').flatMap((name) => {
  const ways = WAYS.filter((way) => way === name || way.startsWith(`${name}-`));
  assert(ways.length > 0, `--only takes tarball, git, or any of ${WAYS.join(', ')}.`);
  return ways;
});
const nodes = [path.dirname(process.execPath), ...positionals.map((folder) => path.resolve(folder))];
const scratch = mkdtempSync(path.join(tmpdir(), 'headcount-install-'));
const clone = path.join(scratch, 'clone');

/** A new user's shell, in an empty folder, with nothing that `npm run` adds and no key. */
function shell(node, cwd = mkdtempSync(path.join(scratch, 'user-'))) {
  const isOurs = (name) =>
    /^(npm_|INIT_CWD$|NODE$|ANTHROPIC_|HEADCOUNT_)/.test(name) && name !== 'npm_config_registry';
  const folders = process.env.PATH.split(path.delimiter).filter((dir) => !dir.includes('node_modules'));
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOurs(name))),
    PATH: [node, ...folders].join(path.delimiter),
    HEADCOUNT_HOME: mkdtempSync(path.join(scratch, 'home-')),
  };
  return { cwd, run: execa({ cwd, env, extendEnv: false, stdin: 'ignore' }) };
}

/** Starts a server, opens the link that it prints and a script of that page, and does `more` while it runs. */
async function withDashboard(run, command, more = async () => {}) {
  const server = run({ detached: true, reject: false })`${command} --port 0`;
  try {
    let link;
    for await (const line of createInterface(server.stdout)) {
      link = /^\s+(http\S+)/.exec(line)?.[1];
      if (link) break;
    }
    server.stdout.resume();
    if (!link) assert.fail(`No link was printed: ${(await server).stderr}`);
    const page = await fetch(link);
    assert.equal(page.status, 200);
    const [, script] = /<script src="([^"]+)"/.exec(await page.text());
    assert.equal((await fetch(new URL(script, link))).status, 200);
    await more();
  } finally {
    if (server.exitCode === null) process.kill(-server.pid, 'SIGTERM');
    await server;
  }
}

async function installs(source, isGlobal, installer) {
  const { cwd, run } = shell(installer);
  if (isGlobal) mkdirSync(path.join(cwd, 'lib'));
  else writeFileSync(path.join(cwd, 'package.json'), '{}');
  await run`npm install --no-audit --prefer-offline ${isGlobal ? ['--global', '--prefix', cwd] : []} ${source}`;
  const headcount = path.join(cwd, isGlobal ? 'bin' : 'node_modules/.bin', 'headcount');
  for (const node of nodes) {
    const { run } = shell(node);
    await withDashboard(run, [headcount, 'serve'], () => runDemo(run, headcount));
  }
  rmSync(cwd, { recursive: true });
}

async function runDemo(run, headcount) {
  const cli = async (...args) => {
    const { stdout, stderr, exitCode } = await run({ reject: false })`${headcount} ${args} --json`;
    assert.ok(exitCode === 0 || exitCode === 3, `headcount ${args.join(' ')}: ${stderr}`);
    return JSON.parse(stdout);
  };
  let demo = await cli('demo', '--yes');
  for (;;) {
    const card = demo.cards.find(({ status }) => status === 'open');
    if (!card) break;
    await cli('approve', card.id);
    demo = await cli('show', demo.id, '--wait');
  }
  assert.deepEqual([demo.status, demo.outcome], ['done', 'pass']);
}

const [first, last] = [nodes[0], nodes.at(-1)];
const gitUrl = `git+${pathToFileURL(clone)}`;
let packed;
async function tarball() {
  packed ??= shell(first, clone).run`npm pack --silent`;
  return path.join(clone, (await packed).stdout);
}

// Each install is run by every Node. A git URL takes a whole build, so the Nodes share the installing.
const CHECKS = {
  start: [first, (node) => withDashboard(shell(node, clone).run, ['npm', 'start', '--'])],
  'tarball-global': [first, async (node) => installs(await tarball(), true, node)],
  'tarball-local': [last, async (node) => installs(await tarball(), false, node)],
  'git-global': [last, (node) => installs(gitUrl, true, node)],
  'git-local': [first, (node) => installs(gitUrl, false, node)],
};

try {
  await execa`git clone --quiet ${root} ${clone}`;
  for (const way of wanted) {
    const [node, check] = CHECKS[way];
    const title = `${way}, by Node ${(await shell(node).run`node --version`).stdout}`;
    const started = Date.now();
    try {
      await check(node);
      console.log(`ok    ${title} (${Math.round((Date.now() - started) / 1000)} s)`);
    } catch (error) {
      console.log(`FAIL  ${title}\n${error.message}`);
      process.exitCode = 1;
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
