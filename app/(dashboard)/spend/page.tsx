import { CapsDialog } from '@/components/spend/caps-dialog';
import { AgainstCap, DayBars, ShareTable } from '@/components/spend/charts';
import { formatModel } from '@/components/ui/format';
import { EmptyState, Page, Section } from '@/components/ui/page';
import { Stat, Stats } from '@/components/ui/stat';
import { formatUsd } from '@/lib/core/money';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Spend' };

export default async function SpendPage() {
  const owner = await requireOwner();
  const [spend, { day, project, model, role }] = await Promise.all([
    owner.spend({}),
    owner.spendBreakdown({}),
  ]);
  return (
    <Page
      title="Spend"
      description="Every run together. The demo’s scripted spend is left out."
      actions={<CapsDialog {...spend} />}
    >
      <Stats>
        <Stat label="Today" value={formatUsd(spend.todayUsd)}>
          <AgainstCap spentUsd={spend.todayUsd} capUsd={spend.dailyCapUsd} />
        </Stat>
        <Stat label="This month" value={formatUsd(spend.monthUsd)}>
          <AgainstCap spentUsd={spend.monthUsd} capUsd={spend.monthlyCapUsd} />
        </Stat>
      </Stats>
      {model.length === 0 ? (
        <EmptyState title="Nothing spent in the last 30 days">
          Start a run, and its cost appears here by day, project, model and role.
        </EmptyState>
      ) : (
        <Section title="The last 30 days">
          <DayBars days={day} />
          <div className="grid items-start gap-4 md:grid-cols-3">
            <ShareTable title="Project" shares={project} />
            <ShareTable
              title="Model"
              shares={model.map((share) => ({ ...share, name: formatModel(share.name) }))}
            />
            <ShareTable title="Role" shares={role} />
          </div>
        </Section>
      )}
    </Page>
  );
}
