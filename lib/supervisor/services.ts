import type { Care } from '@/lib/core/words';
import type { Bus } from '@/lib/db/bus';
import type { Db } from '@/lib/db/db';
import type { Endpoint, Model } from '@/lib/model/types';
import type { Environment, Workspace } from '@/lib/workspace/types';
import type { Run, Team } from './state/records';
import type { Patterns } from './state/state';
import type { Tool } from './tool';

/** A server that answers as SearXNG does, and what the owner pays it for a query. */
export interface SearchService {
  url: string;
  apiKey: string | null;
  priceUsd: number;
}

/** The models that a team can call, as the owner has them set at this moment. */
export interface Provider {
  catalog: Model[];
  careValues: Record<Care, number>;
  search: SearchService | null;
  /** Null when the model has no key. */
  endpointOf(model: Model): Endpoint | null;
}

/** All that the supervisor is handed. */
export interface Services {
  db: Db;
  bus: Bus;
  workspace: Workspace;
  /** Null with the embedded database, which no other machine can reach. */
  machine: string | null;
  patterns: Patterns;
  toolsFor(team: Team): Promise<Tool[]>;
  providerFor(team: Pick<Team, 'demo'>): Promise<Provider>;
  /** As the project has it now, so that mending it mends a run that it holds. */
  environmentFor(team: Pick<Team, 'repository' | 'folder'>, run: Pick<Run, 'setup'>): Promise<Environment>;
}
