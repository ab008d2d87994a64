import { chmodSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { removeTree } from '../../lib/workspace/disk';

/** Gives the tests one temporary folder, so that what they or a killed server leave behind goes with it. */
export default function setup() {
  const scratch = mkdtempSync(path.join(tmpdir(), 'tests-'));
  // Postgres may run as another user.
  chmodSync(scratch, 0o755);
  process.env.TMPDIR = scratch;
  return () => removeTree(scratch);
}
