import { expect, test } from 'vitest';
import { z } from 'zod';
import { isProblem, rootMessageOf } from '@/lib/core/problem';
import type { CommandName } from '@/lib/owner/api';
import { COMMANDS } from '@/lib/owner/commands';
import { say } from '@/simulator/moves';
import { brokenRepository, FIXED, REFEREE, write } from '../engine/fixtures';
import { cast, openCard, SONNET, startEngine } from '../support/engine';

const ODD = ['a\0b', 'a\ud83d', '--help', '__proto__', '../x', 2 ** 40, -1, null, ['a\0b']];

/** These start work or reach outside, whatever else they are given. */
const LEFT_OUT = [
  'submit',
  'plan',
  'queue',
  'startDemo',
  'findTasks',
  'calibrate',
  'setWebhook',
  'addMcpServer',
];

test('odd input in any field of any command is taken or explained, and never an internal error', async () => {
  const engine = await startEngine({ script: cast({ lead: [write('sum.js', FIXED), say('Fixed.')] }) });
  const repo = brokenRepository();
  const run = await engine.run({ repo, referee: REFEREE });
  const project = await engine.owner.saveProject({ path: repo });
  const fact = await engine.owner.addFact({ repo, text: 'Sums add.' });
  const usual = {
    ...{ runId: run.id, teamId: run.teamId, cardId: openCard(run, 'merge').id, handle: 'lead' },
    ...{ repo, path: repo, id: project.id, projectId: project.id, factId: fact.id },
    ...{
      need: 'Go.',
      text: 'Go.',
      name: 'reviewer',
      taskType: 'test',
      pins: { model: SONNET },
      kind: undefined,
    },
  };
  // The merge card stays open until the commands that only read it have been tried.
  const isLast = (name: string) => Number(/^(approve|deny|send|stop|wrapUp|publish|remove)/.test(name));
  const commands = Object.entries(COMMANDS).toSorted(([a], [b]) => isLast(a) - isLast(b));

  const faults: string[] = [];
  for (const [name, { input }] of commands.filter(([name]) => !LEFT_OUT.includes(name))) {
    const fields = Object.keys(
      z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' }).properties ?? {},
    );
    const base = Object.fromEntries(Object.entries(usual).filter(([field]) => fields.includes(field)));
    const command = engine.owner[name as CommandName] as (input: unknown) => Promise<unknown>;
    // The server sets `issuer`, whatever the caller sends.
    for (const field of fields.filter((each) => each !== 'issuer')) {
      for (const value of ODD) {
        await command({ ...base, [field]: value }).catch((error) => {
          if (!isProblem(error))
            faults.push(`${name} ${field}=${JSON.stringify(value)}: ${rootMessageOf(error)}`);
        });
      }
    }
  }
  expect(faults).toEqual([]);
});
