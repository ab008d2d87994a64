import Link from 'next/link';
import { Badge } from '@/components/ui/badge';
import { Code } from '@/components/ui/code';
import { Time } from '@/components/ui/time';
import { type Fact, formatPlace, type Place, VOUCHERS } from '@/lib/memory/fact';

export const Cites = ({ cites }: { cites: Place[] }) =>
  [...new Set(cites.map(formatPlace))].map((place) => <Code key={place}>{place}</Code>);

export function FactSummary({ fact }: { fact: Fact }) {
  return (
    <div className="min-w-0 flex-1 basis-64">
      <p className="wrap-anywhere">{fact.text}</p>
      <div className="mt-1.5 flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
        <Badge className="capitalize">{fact.kind}</Badge>
        {fact.standing !== 'current' && <Badge className="capitalize">{fact.standing}</Badge>}
        {fact.stale && (
          <Badge tone="warn" title="The cited lines have changed since, or were never merged.">
            Stale
          </Badge>
        )}
        <Cites cites={fact.cites} />
        <span className="first-letter:uppercase">{VOUCHERS[fact.vouchedBy]}</span>
        <Time at={fact.createdAt} />
        {fact.runId && (
          <Link href={`/runs/${fact.runId}`} className="link">
            See the run
          </Link>
        )}
      </div>
    </div>
  );
}
