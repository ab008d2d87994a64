import { badInput } from '@/lib/core/problem';

export interface OutsideProvider {
  id: 'github' | 'oidc';
  name: string;
  clientId: string;
  clientSecret: string;
  issuer?: string;
}

/** The variables of one provider: all of them, or null when none is set. */
function settingsOf(prefix: string, suffixes: string[]): string[] | null {
  const names = suffixes.map((suffix) => `HEADCOUNT_${prefix}_${suffix}`);
  const missing = names.filter((name) => !process.env[name]?.trim());
  if (missing.length === names.length) return null;
  if (missing.length > 0)
    throw badInput(`Sign-in through ${prefix} is half set up. Set ${missing.join(' and ')} too.`);
  return names.map((name) => String(process.env[name]).trim());
}

/** The outside sign-ins that the environment sets up. */
export function outsideProviders(): OutsideProvider[] {
  const providers: OutsideProvider[] = [];
  const github = settingsOf('GITHUB', ['CLIENT_ID', 'CLIENT_SECRET']);
  if (github) {
    const [clientId = '', clientSecret = ''] = github;
    providers.push({ id: 'github', name: 'GitHub', clientId, clientSecret });
  }
  const oidc = settingsOf('OIDC', ['CLIENT_ID', 'CLIENT_SECRET', 'ISSUER']);
  if (oidc) {
    const [clientId = '', clientSecret = '', issuer = ''] = oidc;
    if (!/^https?:\/\//.test(issuer) || !URL.canParse(issuer))
      throw badInput('HEADCOUNT_OIDC_ISSUER must be an address, such as https://accounts.example.com.');
    const name = process.env.HEADCOUNT_OIDC_NAME?.trim() || 'single sign-on';
    providers.push({ id: 'oidc', name, clientId, clientSecret, issuer: issuer.replace(/\/$/, '') });
  }
  return providers;
}
