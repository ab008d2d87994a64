import { formatUsd } from '@/lib/core/money';
import type { AuditView } from './audit';
import type { PersonView } from './people';

// Shared by the pages and the command line.

const spaced = (name: string): string => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** Such as "approve merge card" or "set key". */
export const describeDecision = ({ command, details }: AuditView): string =>
  spaced(command) + (details.cardId && details.kind ? ` ${details.kind} card` : '');

export const describeDetails = ({ details }: AuditView): string =>
  Object.entries(details)
    .filter(([field]) => !(field === 'kind' && details.cardId))
    .map(([field, value]) => {
      if (field.endsWith('Usd')) return `${spaced(field.slice(0, -3))} ${formatUsd(Number(value))}`;
      if (field.endsWith('Id')) return value;
      if (typeof value === 'boolean') return `${spaced(field)}: ${value ? 'yes' : 'no'}`;
      return `${spaced(field)} ${field === 'commit' ? String(value).slice(0, 12) : value}`;
    })
    .join(', ');

const WAYS = { password: 'Password', github: 'GitHub', oidc: 'Single sign-on' };

export const describeSignIn = ({ signsInWith }: PersonView): string =>
  signsInWith ? WAYS[signsInWith] : 'Not joined yet';
