import type { Services } from '@/lib/supervisor/services';
import type { Environment } from '@/lib/workspace/types';
import type { CardDraft } from './cards';

// Where no sandbox works, nothing runs that the owner has not seen.

export const commandCard = (who: string, command: string): CardDraft => ({
  title: `${who} wants to run a command with no sandbox, as you`,
  recommendation: 'Read it first: it can reach all that you can. A working sandbox ends these cards.',
  detail: { kind: 'command', command },
});

/** An unconfined checkout gets no set-up by itself. Its agent can ask to run that like any command. */
export const checkoutEnvironment = ({ workspace }: Services, environment: Environment): Environment =>
  workspace.sandbox.works ? environment : { ...environment, setup: null, services: [] };
