import { Callout } from '@/components/ui/callout';
import { formatModel } from '@/components/ui/format';
import { Section } from '@/components/ui/page';
import { Table, Td, Th } from '@/components/ui/table';
import { formatUsd } from '@/lib/core/money';
import type { Saving } from '@/lib/payoff/saving';
import { counted, formatCount } from './format';

function SavingTable({ saving: { spent, strongest, solved, tasks } }: { saving: Saving }) {
  return (
    <Table aria-label="Spend against the strongest model">
      <thead>
        <tr>
          <Th>Over {counted(tasks, 'task')}</Th>
          <Th numeric>Solved</Th>
          <Th numeric>Total</Th>
          <Th numeric>Planning</Th>
          <Th numeric>Failed rungs</Th>
          <Th numeric>Last rung</Th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <Td className="font-medium">As run</Td>
          <Td numeric>{formatCount(solved)}</Td>
          <Td numeric className="font-medium">
            {formatUsd(spent.totalUsd)}
          </Td>
          <Td numeric>{formatUsd(spent.planningUsd)}</Td>
          <Td numeric>{formatUsd(spent.failedRungsUsd)}</Td>
          <Td numeric>{formatUsd(spent.lastRungsUsd)}</Td>
        </tr>
        {strongest && (
          <tr>
            <Td className="min-w-40 font-medium">Always {formatModel(strongest.model)}, estimated</Td>
            <Td numeric>{formatCount(Math.round(strongest.solved))}</Td>
            <Td numeric className="font-medium">
              {formatUsd(strongest.costUsd)}
            </Td>
            <Td numeric>–</Td>
            <Td numeric>–</Td>
            <Td numeric>{formatUsd(strongest.costUsd)}</Td>
          </tr>
        )}
      </tbody>
    </Table>
  );
}

export function SavingSection({ saving }: { saving: Saving | null }) {
  return (
    <Section
      title="Saving against the strongest model"
      description="What runs spent, planning and failed rungs included, beside the strongest solo on every task."
    >
      {saving && saving.tasks > 0 && <SavingTable saving={saving} />}
      {saving?.lacking && <Callout>Not enough evidence. {saving.lacking}</Callout>}
      {saving && saving.tasksLeftOut > 0 && (
        <Callout>
          Left out: {counted(saving.tasksLeftOut, 'task')} with a rung whose row or cost is missing.
        </Callout>
      )}
      {!saving && (
        <Callout>
          Not enough evidence: none of these rows comes from a run. The backtest below shows what the planner
          would have saved on them.
        </Callout>
      )}
    </Section>
  );
}
