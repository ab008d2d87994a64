import { eq } from 'drizzle-orm';
import type { Db } from '@/lib/db/db';
import { settings } from '@/lib/db/schema/settings';

/** Who does what, by the cost of a miss. The lead runs on the plan's model. */
export const ROUTES = {
  scout: { label: 'Scout', model: 'claude-fable-5-2' },
  builder: { label: 'Builder', model: 'claude-opus-5-6' },
  tester: { label: 'Test author', model: 'claude-opus-5-6' },
  reviewer: { label: 'Reviewer', model: 'claude-opus-5-6' },
  blocker: { label: 'BLOCKER review', model: 'claude-fable-5-2' },
};

export type Route = keyof typeof ROUTES;
export type Routing = Record<Route, string>;
export const ROUTE_NAMES = Object.keys(ROUTES) as Route[];

const NAME = 'crew-routing';

export async function readRouting(db: Db): Promise<Routing> {
  const [row] = await db.select().from(settings).where(eq(settings.name, NAME));
  const saved = row?.value as Partial<Routing> | undefined;
  return Object.fromEntries(
    ROUTE_NAMES.map((name) => [name, saved?.[name] ?? ROUTES[name].model]),
  ) as Routing;
}

export async function saveRouting(db: Db, value: Routing): Promise<void> {
  await db
    .insert(settings)
    .values({ name: NAME, value })
    .onConflictDoUpdate({ target: settings.name, set: { value } });
}
