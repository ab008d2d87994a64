import { z } from 'zod';
import { findModel } from '@/lib/model/catalog';
import { action, query } from '@/lib/owner/command';
import { nothing, oneOf, required } from '@/lib/owner/fields';
import { readSettings } from '@/lib/owner/settings-store';
import { ROUTE_NAMES, ROUTES, readRouting, saveRouting } from '@/lib/planner/crew-routing';

export const crewCommands = {
  crewRouting: query({
    about: 'The model that each role of a crew runs on.',
    input: nothing,
    async run({ db }) {
      const routing = await readRouting(db);
      return ROUTE_NAMES.map((role) => ({ role, label: ROUTES[role].label, model: routing[role] }));
    },
  }),

  setCrewRouting: action({
    about: 'Routes roles of the crew to models. A crew at work takes it up at its next GO.',
    input: z.partialRecord(oneOf('role', ROUTE_NAMES), required('model', 'name one from the catalog')),
    async run({ db }, changes) {
      const { catalog } = await readSettings(db);
      for (const model of Object.values(changes)) findModel(catalog, model);
      const routing = { ...(await readRouting(db)), ...changes };
      await saveRouting(db, routing);
      return routing;
    },
  }),
};
