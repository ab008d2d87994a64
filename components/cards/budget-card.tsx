import { Labelled } from '@/components/ui/facts';
import { Markdown } from '@/components/ui/markdown';
import { CardFrame } from './card-frame';
import type { CardProps } from './card-props';

function sourceOf({ raisesCap, passesPeriodCap }: CardProps<'budget'>['detail']): string {
  if (passesPeriodCap) return 'This run alone may pass that cap. Its own stays as it is.';
  return raisesCap ? 'This raises the run’s cap.' : 'This comes out of the cap you already approved.';
}

export function BudgetCard({ detail, ...frame }: CardProps<'budget'>) {
  const { holds, buys } = detail;
  return (
    <CardFrame {...frame} approveLabel="Add and resume" denyLabel="Stop here" amountLabel="Add">
      {holds.map(({ handle, handover }) => (
        <Labelled key={handle} label={`What @${handle} has done, and what is left`}>
          <Markdown text={handover} />
        </Labelled>
      ))}
      <Labelled label="What more would buy">
        <p>{buys}</p>
      </Labelled>
      <p className="text-muted">{sourceOf(detail)} Files and conversations are saved either way.</p>
    </CardFrame>
  );
}
