import { z } from 'zod';
import { commandCard } from '@/lib/supervisor/cards/confinement';
import { defineTool } from '@/lib/supervisor/tool';
import { words } from './fields';
import { WITH_CHECKOUT } from './kits';

const SECONDS = { usual: 120, most: 1800 };

export const bash = defineTool({
  name: 'bash',
  kits: WITH_CHECKOUT,
  effect: 'writes',
  input: z.object({ command: words, timeout_seconds: z.number().positive().max(SECONDS.most).optional() }),
  activity: ({ command }) => `Running ${command}`,
  async run({ command, timeout_seconds: seconds = SECONDS.usual }, context) {
    const { services, agent, permitted, signal } = context;
    if (!services.workspace.sandbox.works && !permitted)
      return { card: commandCard(`@${agent.handle}`, command) };
    const checkout = await context.checkout();
    const { output, exitCode, timedOut } = await checkout.run(command, {
      timeoutMs: seconds * 1000,
      signal,
      throwaway: agent.kit === 'reader',
    });
    if (timedOut) return `${output}\n[Timed out after ${seconds} s, and was killed.]`;
    if (exitCode === null) return `${output}\n[Killed before it ended.]`;
    return exitCode === 0 ? output : `${output}\n[Exit status ${exitCode}]`;
  },
});
