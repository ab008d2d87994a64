import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

export function removedAfterwards(dir: string): string {
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

/** An empty folder that lasts for one test. */
export const tempDir = (): string =>
  removedAfterwards(realpathSync(mkdtempSync(path.join(tmpdir(), 'headcount-test-'))));
