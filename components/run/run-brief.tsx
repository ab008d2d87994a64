import { ForecastList } from '@/components/plan/forecast-list';
import { PlanReasons, PlanSummary } from '@/components/plan/plan-summary';
import { Badge } from '@/components/ui/badge';
import { Facts, Labelled } from '@/components/ui/facts';
import { FoldedText } from '@/components/ui/folded-text';
import type { RunView } from '@/lib/owner/views';

export function RunNeed({ run }: { run: RunView }) {
  return (
    <>
      <Labelled label="Need">
        <FoldedText text={run.need} length={600} />
      </Labelled>
      {run.notes && (
        <Labelled label="Notes">
          <FoldedText text={run.notes} length={600} />
        </Labelled>
      )}
      <Facts
        facts={{ Care: run.care, Effort: run.plan.effort, 'Task type': run.plan.taskType, Hires: run.hires }}
      />
    </>
  );
}

export function Decisions({ cards }: Pick<RunView, 'cards'>) {
  const decided = cards.filter(({ status }) => status !== 'open');
  if (decided.length === 0) return null;
  return (
    <Labelled label="Decisions">
      <ul className="flex flex-col gap-1.5">
        {decided.map(({ id, status, title, answer }) => (
          <li key={id} className="flex gap-2">
            <Badge tone={status === 'approved' ? 'good' : 'neutral'} className="w-18 justify-center">
              {status}
            </Badge>
            <p className="min-w-0">
              {title} {answer && <q className="text-muted">{answer}</q>}
            </p>
          </li>
        ))}
      </ul>
    </Labelled>
  );
}

export function RunBrief({ run }: { run: RunView }) {
  return (
    <>
      <RunNeed run={run} />
      <PlanSummary plan={run.plan} />
      <PlanReasons plan={run.plan} />
      <ForecastList plan={run.plan} />
      <Decisions cards={run.cards} />
    </>
  );
}
