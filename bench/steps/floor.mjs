// The least that a durable agent can do: the SDK, and two commits a step.
import { randomUUID } from 'node:crypto';
import Anthropic from '@anthropic-ai/sdk';
import pg from 'pg';
import { compete, databaseUrl, inParallel, KEY, MODEL, probeResult, providerUrl } from './contestant.mjs';

const pool = new pg.Pool({ connectionString: databaseUrl, max: 12 });
await pool.query('create table messages (agent uuid, seq int, content text, primary key (agent, seq))');
const client = new Anthropic({ baseURL: providerUrl, apiKey: KEY, authToken: null, maxRetries: 0 });
const tools = [{ name: 'probe', description: 'Probe.', input_schema: { type: 'object' } }];

async function runAgent(steps) {
  const [agent, messages] = [randomUUID(), []];
  const append = (role, content) =>
    pool.query('insert into messages values ($1, $2, $3)', [
      agent,
      messages.push({ role, content }),
      JSON.stringify(content),
    ]);
  await append('user', `STEPS=${steps}`);
  for (;;) {
    const { content } = await client.messages
      .stream({ model: MODEL, max_tokens: 4096, tools, messages })
      .finalMessage();
    await append('assistant', content);
    if (content[0].type !== 'tool_use') return;
    await append('user', [{ type: 'tool_result', tool_use_id: content[0].id, content: probeResult() }]);
  }
}

compete(({ agents, steps }) => inParallel(agents, () => runAgent(steps)));
