import { oneLine, storable } from '@/lib/core/text';
import { type Ran, runCommand } from '@/lib/workspace/checkout/command';
import type { Room } from '@/lib/workspace/checkout/room';
import { removeTree } from '@/lib/workspace/disk';
import { placeHooks, readRecords } from './runners/hooks';
import { isNewBeside, REPORT_LIMIT, readReports } from './runners/test-reports';
import type { TestResult } from './types';

const NAME_LIMIT = 500;

/** Runs a command once, and lists the tests that it ran. See docs/runners.md. */
export async function observe(
  room: Room,
  command: string,
  options: { timeoutMs: number; signal: AbortSignal },
): Promise<Ran & { tests: TestResult[] }> {
  const hooks = await placeHooks(room);
  try {
    const printed: Buffer[] = [];
    let size = 0;
    const ran = await runCommand(room, hooks.prefix + command, {
      ...options,
      onOutput(chunk) {
        size += chunk.length;
        if (size <= REPORT_LIMIT) printed.push(chunk);
      },
    });
    options.signal.throwIfAborted();
    // Half a list of tests would show the other half as deleted.
    if (ran.result.timedOut || ran.result.overLimit) return { ...ran, tests: [] };
    const recorded = await readRecords(room, hooks.dir);
    const output = size <= REPORT_LIMIT ? Buffer.concat(printed).toString() : '';
    const reports = await readReports(room, hooks.startMark, output);
    return { ...ran, tests: toldApart([...recorded, ...reports.filter(isNewBeside(recorded)).flat()]) };
  } finally {
    await removeTree(hooks.dir);
  }
}

/** Two tests with one name would otherwise read as one flaky test. */
function toldApart(tests: TestResult[]): TestResult[] {
  const counts = new Map<string, number>();
  return tests.map((test) => {
    const name = storable(oneLine(test.name, NAME_LIMIT));
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return { ...test, name: count > 1 ? `${name} (${count})` : name };
  });
}
