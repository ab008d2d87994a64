import type { RunView, TrafficLine } from '@/lib/owner/views';
import { follow } from './client';
import { harmless, progress } from './output';
import { describeLine, describeLive } from './views/run';

/** Follows a run on stderr: plain lines in a pipe, and in a terminal the budget and who works beneath them. */
export async function watch(runId: string): Promise<RunView> {
  const printLine = (line: TrafficLine) => progress(describeLine(line));
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return follow(runId, printLine);

  const { createLogUpdate } = await import('log-update');
  const footer = createLogUpdate(process.stderr, { showCursor: true });
  const printAbove = (line: TrafficLine) => {
    footer.clear();
    printLine(line);
  };
  const onChange = (run: RunView) => footer(harmless(describeLive(run)));
  return follow(runId, printAbove, { onChange }).finally(footer.clear);
}
