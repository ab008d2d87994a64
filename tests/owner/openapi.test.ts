import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { expect, test } from 'vitest';
import type { CommandName } from '@/lib/owner/api';
import type { Command } from '@/lib/owner/command';
import { COMMANDS } from '@/lib/owner/commands';
import { say } from '@/simulator/moves';
import { brokenRepository, FIXED, REFEREE, write } from '../engine/fixtures';
import { cast, openCard, SONNET } from '../support/engine';
import { install } from '../support/installation';

test('real answers match the OpenAPI document, and have no field that it leaves out', async () => {
  const headcount = await install({ script: cast({ lead: [write('sum.js', FIXED), say('Fixed.')] }) });
  const { url } = await headcount.serve();
  const headers = { authorization: `Bearer ${headcount.token()}` };
  const { paths, components } = await (await fetch(`${url}/api/openapi.json`, { headers })).json();

  function faultIn(response: { content: Record<string, { schema: object }> }, value: unknown) {
    const { schema } = response.content['application/json']!;
    expect(schema).toBeDefined();
    return new AjvJsonSchemaValidator().getValidator({ ...schema, components } as object)(value).errorMessage;
  }
  const post = (name: string, input: object) =>
    fetch(`${url}/api/owner/${name}`, { method: 'POST', headers, body: JSON.stringify(input) });
  async function ask(name: CommandName, input = {}) {
    const answer = await (await post(name, input)).json();
    expect(faultIn(paths[`/api/owner/${name}`].post.responses[200], answer), name).toBeUndefined();
    expect((COMMANDS[name] as Command).result?.parse(answer), name).toEqual(answer);
    return answer;
  }

  const pins = { pattern: 'solo', model: SONNET };
  const need = { need: 'Fix sum.', taskType: 'bug-fix', pins, repo: brokenRepository(), referee: REFEREE };
  await ask('estimate', { ...need, pins: {} });
  await ask('plan', need);
  const planned = await ask('submit', need);
  const { id: runId, teamId } = await ask('approve', { cardId: openCard(planned, 'plan').id });
  await headcount.cli(['show', runId, '--wait']);
  for (const name of ['runs', 'liveRuns', 'cards', 'teams'] as const) expect(await ask(name)).toHaveLength(1);
  await ask('deny', { cardId: openCard(await ask('run', { runId }), 'merge').id, reason: 'Later.' });
  await ask('team', { teamId });
  await ask('transcript', { runId, handle: 'lead' });
  await ask('closingReport', { runId });

  const run = await ask('verdict', { runId, verdict: 'pass' });
  const ofRun = paths['/api/owner/run'].post.responses[200];
  expect(faultIn(ofRun, { ...run, plan: { ...run.plan, width: 'one' } })).toMatch(/width/);
  expect(faultIn(components.responses.Failure, run)).toMatch(/error/);
  for (const input of [{}, { runId: 'none' }, { runId }])
    expect(faultIn(components.responses.Failure, await (await post('stop', input)).json())).toBeUndefined();
});
