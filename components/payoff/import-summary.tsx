import { Callout } from '@/components/ui/callout';
import { formatShape } from '@/components/ui/format';
import { Table, Td, Th } from '@/components/ui/table';
import type { ImportReport } from '@/lib/payoff/import';
import { counted, formatCost, formatCount } from './format';

function Sample({ rows }: { rows: ImportReport['sample'] }) {
  return (
    <Table aria-label="The first new rows">
      <thead>
        <tr>
          <Th>Task type</Th>
          <Th>Task</Th>
          <Th>Shape</Th>
          <Th>Outcome</Th>
          <Th numeric>Cost</Th>
        </tr>
      </thead>
      <tbody className="whitespace-nowrap">
        {rows.map((row, index) => (
          <tr key={index}>
            <Td>{row.taskType}</Td>
            <Td>{row.taskId}</Td>
            <Td>{formatShape(row)}</Td>
            <Td>{row.success ? 'Pass' : 'Fail'}</Td>
            <Td numeric>{formatCost(row.costUsd)}</Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function ImportSummary({ report }: { report: ImportReport }) {
  const { preview, added, known, bad, problems, sample } = report;
  return (
    <>
      <p role="status" className="font-medium">
        {preview ? counted(added, 'new row') : `Imported ${counted(added, 'row')}`}
        <span className="font-normal text-muted">
          , {formatCount(known)} already here, {formatCount(bad)} unreadable
        </span>
      </p>
      {preview && sample.length > 0 && <Sample rows={sample} />}
      {bad > 0 && (
        <Callout tone="warn">
          <p>These rows are left out. Fix them and import the file again: the rest will not be doubled.</p>
          <ul className="mt-1 max-h-44 overflow-y-auto text-xs leading-5">
            {problems.map(({ line, message }) => (
              <li key={line}>
                <span className="font-medium">Line {line}:</span> {message}
              </li>
            ))}
            {bad > problems.length && <li>And {formatCount(bad - problems.length)} more.</li>}
          </ul>
        </Callout>
      )}
    </>
  );
}
