import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { createDemoRepository, DEMO, startDemoProvider } from '@/demo/demo';
import { demoScript } from '@/demo/script';
import { BUGS } from '@/demo/story';
import type { Endpoint, Message } from '@/lib/model/types';
import { call, simulate, tool, user } from '../model/fixtures';

const LEAD_TOOLS = ['bash', 'read_file', 'edit_file', 'hire', 'bring_in'];

async function repository(): Promise<string> {
  const parent = await mkdtemp(path.join(tmpdir(), 'demo-test-'));
  onTestFinished(() => rm(parent, { recursive: true }));
  return createDemoRepository(path.join(parent, 'not yet made'));
}

const shell = (cwd: string, command: string) => execa(command, { cwd, shell: true, reject: false });

const unpaced = async () =>
  (await simulate((seen) => ({ ...demoScript(seen), delayMs: 0, paceMs: 0 }))).endpoint;

/** Plays one agent's turns against a real folder. Hiring and bringing in are only noted. */
function agent(endpoint: Endpoint, cwd: string, toolNames = LEAD_TOOLS) {
  const messages: Message[] = [];
  const calls: any[] = [];

  async function run({ name, input }: any): Promise<string> {
    calls.push({ name, ...input });
    if (name === 'bash') return (await shell(cwd, input.command)).stdout;
    if (!input.path) return 'ok';
    const file = path.join(cwd, input.path);
    const content = await readFile(file, 'utf8');
    if (name === 'read_file') return content;
    expect(content.split(input.old_text)).toHaveLength(2);
    await writeFile(file, content.replace(input.old_text, input.new_text));
    return 'ok';
  }

  async function turn(text: string): Promise<string> {
    messages.push(user(text));
    for (;;) {
      const { content, stopReason } = await call(endpoint, { messages, tools: toolNames.map(tool) });
      messages.push({ role: 'assistant', content });
      if (stopReason !== 'tool_use') return content.at(-1).text;
      for (const block of content.filter((block: any) => block.type === 'tool_use')) {
        const result = { type: 'tool_result' as const, tool_use_id: block.id, content: await run(block) };
        messages.push({ role: 'user', content: [result] });
      }
    }
  }
  return { turn, used: (name: string) => calls.filter((made) => made.name === name) };
}

test('the demo starts as a clean repository with one failing test for each bug', async () => {
  const cwd = await repository();
  expect((await shell(cwd, 'git status --porcelain --branch')).stdout).toBe('## main');
  const before = await shell(cwd, DEMO.referee);
  expect(before.exitCode).toBe(1);
  expect(before.stdout).toContain(`fail ${BUGS.length}`);
});

test('the lead hires a worker for each bug, brings each in once, and the referee passes', async () => {
  const [endpoint, cwd] = [await unpaced(), await repository()];
  const lead = agent(endpoint, cwd);
  expect(await lead.turn(DEMO.need)).toBe('Waiting for @tax, @discounts, and @due-dates.');

  for (const { prompt } of lead.used('hire')) {
    const worker = agent(endpoint, cwd);
    expect(await worker.turn(`${DEMO.need}\n${prompt}`)).toMatch(/^Fixed `src.*All \d tests pass/s);
    expect(await worker.turn('Now write a poem')).toContain('I am a script');
  }
  expect(await lead.turn('@discounts finished: Fixed')).toBe('Waiting for @tax and @due-dates.');
  expect(await lead.turn('How is it going?')).toContain('I am a script');
  expect(await lead.turn('@tax finished: Fixed\n@due-dates finished: Fixed')).toContain('All 9 tests pass');
  expect(await lead.turn('Now write a poem')).toContain('I am a script');

  expect(lead.used('bring_in').map(({ handle }) => handle)).toEqual(['discounts', 'tax', 'due-dates']);
  expect(lead.used('edit_file')).toEqual([]);
  expect((await shell(cwd, DEMO.referee)).exitCode).toBe(0);
});

test('the lead fixes the bug of a denied, stopped or failed worker itself', async () => {
  const lead = agent(await unpaced(), await repository());
  await lead.turn(DEMO.need);
  expect(await lead.turn('The owner denied the hire of @tax')).toBe('Waiting for @discounts and @due-dates.');
  expect(await lead.turn('@discounts stopped\n@due-dates failed')).toContain('All 9 tests pass');
  expect(lead.used('bring_in')).toEqual([]);
});

test('a lead that cannot hire does the work alone', async () => {
  const lead = agent(await unpaced(), await repository(), ['bash', 'read_file', 'edit_file']);
  expect(await lead.turn(DEMO.need)).toContain('All 9 tests pass');
  expect(lead.used('hire')).toEqual([]);
});

test('the lead does not claim a success that the tests deny', async () => {
  const lead = agent(await unpaced(), await repository());
  await lead.turn(DEMO.need);
  const report = await lead.turn(BUGS.map(({ handle }) => `@${handle} finished`).join('\n'));
  expect(report).toContain('The work is not done. Tests: 6 passing, 3 failing.');
});

test('the demo provider answers any other need by saying that it is a script', async () => {
  const provider = await startDemoProvider();
  onTestFinished(provider.close);
  expect(await agent(provider.endpoint, tmpdir()).turn('Build me a shop')).toContain('I am a script');
});
