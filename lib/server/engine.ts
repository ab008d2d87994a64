import path from 'node:path';
import { type Bus, localBus, sharedBus } from '@/lib/db/bus';
import type { Db } from '@/lib/db/db';
import { databaseOf, openDatabase } from '@/lib/db/open';
import { migrateQueue } from '@/lib/db/queue';
import type { Owner } from '@/lib/owner/api';
import type { Context } from '@/lib/owner/context';
import { isMining, pauseMining, resumeMining } from '@/lib/owner/mining';
import { createOwner } from '@/lib/owner/owner';
import { environmentFor } from '@/lib/owner/projects/place';
import { type Credentials, providerFrom } from '@/lib/owner/provider';
import { veilingEvents } from '@/lib/owner/runs/veil';
import { DEFAULT_SETTINGS, readSettings } from '@/lib/owner/settings-store';
import { startRoutine } from '@/lib/owner/unattended/routine';
import { ALL_PATTERNS } from '@/lib/patterns/patterns';
import { checkIn, machineAt } from '@/lib/supervisor/claims/machine';
import type { Services } from '@/lib/supervisor/services';
import { Supervisor } from '@/lib/supervisor/supervisor';
import type { Tool } from '@/lib/supervisor/tool';
import { connectedTools } from '@/lib/tools/mcp';
import { allTools } from '@/lib/tools/tools';
import { withTravel } from '@/lib/workspace/store/travel';
import { openWorkspace } from '@/lib/workspace/workspace';
import { LazyDemo } from './demo';

export interface EngineOptions extends Credentials {
  home: string;
  /** Without it the database is embedded, and the caller must hold the lock on `home`. */
  databaseUrl?: string;
  tools?: Tool[];
  /** How long closing waits for model calls in flight. */
  graceMs?: number;
}

/** All of Headcount but its HTTP: the database, the supervisor and the owner's commands. */
export interface Engine {
  owner: Owner;
  db: Db;
  subscribe: Bus['subscribe'];
  wantText: Bus['wantText'];
  hasWork(): Promise<boolean>;
  close(): Promise<void>;
}

export async function openEngine({
  home,
  databaseUrl,
  tools = allTools(),
  graceMs,
  ...credentials
}: EngineOptions): Promise<Engine> {
  const [database, workspace] = await Promise.all([
    openDatabase(databaseOf({ home, databaseUrl })),
    openWorkspace({ home }),
  ]);
  const { db, pool } = database;
  await migrateQueue(pool);
  const machine = databaseUrl ? machineAt(home) : null;
  if (machine) await checkIn(db, machine);

  const bus = databaseUrl ? sharedBus(pool) : localBus();
  const demo = new LazyDemo(path.join(home, 'demo'));
  const providerFor: Services['providerFor'] = async (team) =>
    team.demo
      ? providerFrom(DEFAULT_SETTINGS, await demo.endpoint())
      : providerFrom(await readSettings(db), credentials);
  const services: Services = {
    db,
    bus,
    machine,
    workspace: machine ? withTravel(workspace, db, home) : workspace,
    patterns: ALL_PATTERNS,
    toolsFor: async (team) => [...tools, ...(await connectedTools(db, team))],
    providerFor,
    environmentFor: (team, run) => environmentFor(db, team, run),
  };
  const supervisor = new Supervisor(services, pool);
  if (!databaseUrl) await supervisor.takeOverAll();
  // On a Postgres server this may be a worker with no copy of the repository, so there a search waits to be followed.
  if (!databaseUrl) resumeMining(services);

  const context: Context = {
    ...services,
    home,
    changes: supervisor.changes,
    hasEnvironmentKey: credentials.apiKey !== undefined,
    database: databaseUrl ? 'server' : 'embedded',
    loadDemo: () => demo.load(),
  };
  const stopRoutine = startRoutine(context);

  return {
    db,
    owner: createOwner(context),
    subscribe: (listener) => bus.subscribe(veilingEvents(listener)),
    wantText: bus.wantText,
    hasWork: async () => isMining(db) || supervisor.hasWork(),
    async close() {
      await stopRoutine();
      await pauseMining(db);
      await supervisor.close(graceMs);
      await Promise.all([bus.close(), demo.close(), workspace.close()]);
      await database.close();
    },
  };
}
