import type { Provider } from '@/lib/supervisor/services';
import type { Settings } from './settings-store';

const ANTHROPIC = 'https://api.anthropic.com';
/** A local server often wants no key, but the SDK sends nothing without one. */
const NO_KEY = 'none';

export interface Credentials {
  apiKey?: string;
  baseUrl?: string;
  stallMs?: number;
}

/** The environment's key comes before the one in Settings. A model with its own server never gets either. */
export function providerFrom(
  { catalog, careValues, search, serverKeys, ...settings }: Settings,
  environment: Credentials,
): Provider {
  const apiKey = environment.apiKey ?? settings.apiKey;
  const { stallMs } = environment;
  return {
    catalog,
    careValues,
    search,
    endpointOf({ baseUrl }) {
      if (baseUrl) return { baseUrl, apiKey: serverKeys[baseUrl] ?? NO_KEY, stallMs };
      return apiKey ? { baseUrl: environment.baseUrl ?? ANTHROPIC, apiKey, stallMs } : null;
    },
  };
}
