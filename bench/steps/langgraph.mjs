// Runs from a temporary folder, where the benchmark installs the peer.
import { randomUUID } from 'node:crypto';
import { ChatAnthropic } from '@langchain/anthropic';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { createAgent, tool } from 'langchain';
import { z } from 'zod';
import { compete, databaseUrl, inParallel, KEY, MODEL, probeResult, providerUrl } from './contestant.mjs';

const checkpointer = PostgresSaver.fromConnString(databaseUrl);
await checkpointer.setup();
const agent = createAgent({
  model: new ChatAnthropic({ model: MODEL, apiKey: KEY, anthropicApiUrl: providerUrl, maxTokens: 4096 }),
  tools: [
    tool(probeResult, { name: 'probe', description: 'Probe.', schema: z.object({ step: z.number() }) }),
  ],
  checkpointer,
});

compete(({ agents, steps }) =>
  inParallel(agents, () =>
    agent.invoke(
      { messages: [{ role: 'user', content: `STEPS=${steps}` }] },
      { configurable: { thread_id: randomUUID() }, durability: 'sync', recursionLimit: 10_000 },
    ),
  ),
);
