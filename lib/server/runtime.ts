import type { Owner } from '@/lib/owner/api';
import type { Access } from './access';
import type { OutsideProvider } from './providers';
import type { Actor } from './rights';

/** What the server shares with the pages. Types only, so that Next bundles none of the engine. */
export interface Runtime {
  access: Access;
  providers: OutsideProvider[];
  actingAs(actor: Actor): Owner;
}

// Next gives pages and actions their own copy of every module; only `globalThis` is common to all.
const shared: typeof globalThis & { headcountRuntime?: Runtime } = globalThis;

export function shareRuntime(runtime: Runtime): void {
  shared.headcountRuntime = runtime;
}

export function runtime(): Runtime {
  if (!shared.headcountRuntime) throw new Error('The pages run only inside `headcount serve`.');
  return shared.headcountRuntime;
}
