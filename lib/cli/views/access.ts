import { oneLine } from '@/lib/core/text';
import type { AuditView } from '@/lib/owner/access/audit';
import type { PersonView } from '@/lib/owner/access/people';
import type { TokenView } from '@/lib/owner/access/tokens';
import { describeDecision, describeDetails, describeSignIn } from '@/lib/owner/access/wording';
import { table } from './layout';

export const describePeople = (people: PersonView[]): string =>
  people.length === 0
    ? 'Nobody yet. `headcount serve` prints the link for the first owner.'
    : table(
        ['NAME', 'ROLE', 'SIGN-IN'],
        people.map((person) => [person.name, person.role, describeSignIn(person)]),
      );

export const describeTokens = (tokens: TokenView[]): string =>
  tokens.length === 0
    ? 'No tokens. Make one with `headcount tokens create NAME`.'
    : table(
        ['ID', 'NAME', 'ROLE', 'MADE BY', 'ON'],
        tokens.map(({ id, name, role, madeBy, createdAt }) => [
          id,
          name,
          role,
          madeBy ?? '',
          createdAt.slice(0, 10),
        ]),
      );

export const describeAudit = (entries: AuditView[]): string =>
  entries.length === 0
    ? 'Nothing has been decided yet.'
    : table(
        ['#', 'TIME', 'WHO', 'VIA', 'DECISION', 'OUTCOME', 'RUN', 'DETAILS'],
        entries.map((entry) => [
          String(entry.seq),
          entry.at.replace(/\.\d+/, ''),
          entry.who,
          entry.via,
          describeDecision(entry),
          entry.outcome,
          entry.runId ?? '',
          oneLine(describeDetails(entry), 160),
        ]),
      );
