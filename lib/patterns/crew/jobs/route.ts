import { refused } from '@/lib/core/problem';
import { ROUTE_NAMES, ROUTES, type Routing } from '@/lib/planner/crew-routing';
import type { Provider } from '@/lib/supervisor/services';

/** No other model stands in for one that cannot run: the run holds until the owner has chosen. */
export function requireRunnable(routing: Routing, { catalog, endpointOf }: Provider): void {
  for (const name of ROUTE_NAMES) {
    const model = catalog.find(({ id }) => id === routing[name]);
    if (model && endpointOf(model)) continue;
    const [fault, cure] = model
      ? ['has no API key', 'Add a key']
      : ['is not in the catalog', 'Add it with its prices'];
    throw refused(
      `The crew’s ${ROUTES[name].label} is routed to ${routing[name]}, which ${fault}. ${cure}, or change the crew’s routing, under Settings.`,
    );
  }
}
