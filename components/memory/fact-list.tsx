import { List } from '@/components/ui/page';
import type { Fact } from '@/lib/memory/fact';
import { EditFactDialog, ForgetFactDialog } from './fact-dialogs';
import { FactSummary } from './fact-summary';
import { HistoryDialog } from './history-dialog';

export function FactList({ facts }: { facts: Fact[] }) {
  return (
    <List aria-label="Facts">
      {facts.map((fact) => (
        <li key={fact.id} className="flex flex-wrap items-start gap-x-3 gap-y-1 px-4 py-3">
          <FactSummary fact={fact} />
          <div className="ml-auto flex gap-1">
            <HistoryDialog factId={fact.id} />
            <EditFactDialog fact={fact} />
            <ForgetFactDialog fact={fact} />
          </div>
        </li>
      ))}
    </List>
  );
}
