import { badInput } from '@/lib/core/problem';
import { findModel } from '@/lib/model/catalog';
import type { Commands, Context } from '@/lib/owner/context';
import { editSettings, readSettings, type Settings } from '@/lib/owner/settings-store';
import type { SettingsView } from '@/lib/owner/views';

async function showSettings({ db, workspace, hasEnvironmentKey, database }: Context): Promise<SettingsView> {
  const { apiKey, catalog, serverKeys, careValues } = await readSettings(db);
  return {
    keySource: hasEnvironmentKey ? 'environment' : apiKey ? 'settings' : null,
    catalog: catalog.map((model) => ({
      ...model,
      hasOwnKey: Object.hasOwn(serverKeys, model.baseUrl ?? ''),
    })),
    careValues,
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
  settings: showSettings,
  setKey: (context, { key }) => edit(context, () => ({ apiKey: key })),
  setCareValues: (context, careValues) => edit(context, () => ({ careValues })),

  saveModel: (context, { model, apiKey }) =>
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

  removeModel: (context, { id }) =>
    edit(context, ({ catalog, serverKeys }) => {
      const model = findModel(catalog, id);
      if (catalog.length === 1) throw badInput('The catalog needs at least one model. Add another first.');
      return withCatalog(
        catalog.filter((each) => each !== model),
        serverKeys,
      );
    }),
} satisfies Partial<Commands>;
