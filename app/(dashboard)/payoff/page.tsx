import { Download } from 'lucide-react';
import { orNotFound } from '@/app/owner-action';
import { type QueryProps, queryOf } from '@/app/query';
import { ForOwners } from '@/components/access/role';
import { Backtest } from '@/components/payoff/backtest';
import { CalibrationSection } from '@/components/payoff/calibration-section';
import { ComparisonSection } from '@/components/payoff/comparison-section';
import { FrontierSection } from '@/components/payoff/frontier-section';
import { Headlines } from '@/components/payoff/headlines';
import { ImportDialog } from '@/components/payoff/import-dialog';
import { SavingSection } from '@/components/payoff/saving-section';
import { TaskTypePicker } from '@/components/payoff/task-type-picker';
import { RefreshOnChange } from '@/components/shell/refresh-on-change';
import { buttonStyle } from '@/components/ui/button-style';
import { LinkButton } from '@/components/ui/link-button';
import { EmptyState, Page } from '@/components/ui/page';
import { describeUnvouched } from '@/lib/payoff/row';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Payoff' };

export default async function PayoffPage(props: QueryProps) {
  const owner = await requireOwner();
  const { type: taskType } = await queryOf(props);
  const { taskTypes, selected, unvouchedRows } = await owner.payoff({ taskType }).catch(orNotFound);
  return (
    <Page
      title="Payoff"
      description="What each shape has solved, at what cost. The planner learns from these same rows."
      actions={
        <>
          <ForOwners>
            <ImportDialog />
          </ForOwners>
          {(selected || unvouchedRows > 0) && (
            <a href="/payoff/export" download className={buttonStyle()}>
              <Download /> Export CSV
            </a>
          )}
        </>
      }
    >
      <RefreshOnChange />
      {unvouchedRows > 0 && <p className="text-muted">{describeUnvouched(unvouchedRows)}</p>}
      {selected ? (
        <>
          <TaskTypePicker
            taskTypes={taskTypes}
            taskType={selected.taskType}
            rows={selected.rows}
            tasks={selected.tasks}
          />
          <div key={selected.taskType} className="flex flex-col gap-9">
            <Headlines report={selected} />
            <ComparisonSection report={selected} />
            <FrontierSection report={selected} />
            <SavingSection saving={selected.saving} />
            <Backtest taskType={selected.taskType} />
            <CalibrationSection bands={selected.calibration} />
          </div>
        </>
      ) : (
        <EmptyState
          title="No results yet"
          actions={
            <ForOwners>
              <LinkButton href="/runs/new" variant="primary">
                Start a run
              </LinkButton>
            </ForOwners>
          }
        >
          A run adds a row here once its referee, or your verdict, says whether it worked. The scripted demo
          adds none. If you already have results, import them as CSV.
        </EmptyState>
      )}
    </Page>
  );
}
