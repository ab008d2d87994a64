import { z } from 'zod';
import { badInput } from '@/lib/core/problem';
import { CARES } from '@/lib/core/words';
import { findModel, modelSchema } from '@/lib/model/catalog';
import type { Model } from '@/lib/model/types';
import { action, query } from '@/lib/owner/command';
import type { Context } from '@/lib/owner/context';
import { address, key, nothing, optionalKey, usd } from '@/lib/owner/fields';
import { editSettings, readSettings, type Settings } from '@/lib/owner/settings-store';
import type { SandboxStatus } from '@/lib/workspace/types';

export interface SettingsView {
  /** Where the key comes from. The key itself is never shown. */
  keySource: 'environment' | 'settings' | null;
  catalog: (Model & { hasOwnKey: boolean })[];
  careValues: Settings['careValues'];
  search: { url: string; priceUsd: number; hasKey: boolean } | null;
  sandbox: SandboxStatus;
  database: Context['database'];
}

async function showSettings({ db, workspace, hasEnvironmentKey, database }: Context): Promise<SettingsView> {
  const { apiKey, catalog, serverKeys, careValues, search } = await readSettings(db);
  return {
    keySource: hasEnvironmentKey ? 'environment' : apiKey ? 'settings' : null,
    catalog: catalog.map((model) => ({
      ...model,
      hasOwnKey: Object.hasOwn(serverKeys, model.baseUrl ?? ''),
    })),
    careValues,
    search: search && { url: search.url, priceUsd: search.priceUsd, hasKey: search.apiKey !== null },
    sandbox: workspace.sandbox,
    database,
  };
}

async function edit(
  context: Context,
  change: (current: Settings) => Partial<Settings>,
): Promise<SettingsView> {
  await editSettings(context.db, change);
  return showSettings(context);
}

/** A key is forgotten with the last model on its server. */
const withCatalog = (catalog: Settings['catalog'], keys: Settings['serverKeys']) => ({
  catalog,
  serverKeys: Object.fromEntries(
    Object.entries(keys).filter(([url]) => catalog.some(({ baseUrl }) => baseUrl === url)),
  ),
});

export const settingsCommands = {
  settings: query({
    about: 'The catalog, the values of care, the sandbox, and where the key comes from.',
    input: nothing,
    run: showSettings,
  }),

  setKey: action({
    about: 'Stores the API key, or with null forgets it.',
    input: z.object({ key: key.nullable() }),
    run: (context, { key }) => edit(context, () => ({ apiKey: key })),
  }),

  setCareValues: action({
    about: 'Sets what a success is worth, in dollars, at each care.',
    input: z.record(z.enum(CARES), usd('value of a success')),
    run: (context, careValues) => edit(context, () => ({ careValues })),
  }),

  setSearch: action({
    about:
      'Sets the search service that agents may use, and its price for a query. Null turns searching off.',
    input: z.object({
      search: z
        .object({
          url: address('search address'),
          apiKey: optionalKey,
          priceUsd: z.union(
            [z.literal([0, '0']).transform(() => 0), usd('price of a search')],
            'The price of a search is an amount of dollars, or 0.',
          ),
        })
        .nullable(),
    }),
    run: (context, { search }) =>
      edit(context, ({ search: former }) => {
        const keptKey = former?.url === search?.url ? (former?.apiKey ?? null) : null;
        return { search: search && { ...search, apiKey: search.apiKey || keptKey } };
      }),
  }),

  saveModel: action({
    about: 'Adds a model to the catalog, or replaces the one with its id.',
    input: z.object({ model: modelSchema, apiKey: optionalKey }),
    run: (context, { model, apiKey }) =>
      edit(context, ({ catalog, serverKeys }) => {
        if (apiKey && !model.baseUrl)
          throw badInput('A model has its own key only with its own server. Give the address too.');
        const isKnown = catalog.some(({ id }) => id === model.id);
        const saved = isKnown
          ? catalog.map((each) => (each.id === model.id ? model : each))
          : [...catalog, model];
        return withCatalog(
          saved,
          apiKey && model.baseUrl ? { ...serverKeys, [model.baseUrl]: apiKey } : serverKeys,
        );
      }),
  }),

  removeModel: action({
    about: 'Takes a model out of the catalog.',
    input: z.object({ id: z.string() }),
    run: (context, { id }) =>
      edit(context, ({ catalog, serverKeys }) => {
        const model = findModel(catalog, id);
        if (catalog.length === 1) throw badInput('The catalog needs at least one model. Add another first.');
        return withCatalog(
          catalog.filter((each) => each !== model),
          serverKeys,
        );
      }),
  }),
};
