// The whole engine, with its usual prompts and tools, and one more tool that returns at once.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { openEngine } from '@/lib/server/engine';
import { allTools } from '@/lib/tools/tools';
import { awaitRest, startRun } from '../drive';
import { compete, databaseUrl, inParallel, KEY, probeResult, providerUrl } from './contestant.mjs';

const probe = {
  name: 'probe',
  kits: ['worker'],
  effect: 'reads',
  definition: () => ({ name: 'probe', description: 'Probe.', input_schema: { type: 'object' } }),
  activity: () => 'Probing',
  run: async () => probeResult(),
};
const home = mkdtempSync(path.join(tmpdir(), 'headcount-bench-'));
const engine = await openEngine({
  home,
  databaseUrl,
  apiKey: KEY,
  baseUrl: providerUrl,
  tools: [...allTools(), probe],
});

compete(
  async ({ agents, steps, asTeam }) => {
    if (asTeam) await startRun(engine, `TEAM=${agents} STEPS=${steps}`, 'manager');
    else await inParallel(agents, () => startRun(engine, `STEPS=${steps}`, 'solo'));
    await awaitRest(engine);
  },
  async () => {
    await engine.close();
    rmSync(home, { recursive: true });
  },
);
