import { oneLine } from '@/lib/core/text';
import type { JobContext } from '@/lib/supervisor/pattern';
import { isTestFile } from './gating-tests';
import { addedLines, squeeze } from './lines';

export type Authorship = { label: 'blind' } | { label: 'grey-box'; because: string };

export interface Exposure {
  handle: string;
  base: string;
  /** The Builder's commit. */
  built: string;
  /** The files cited by the findings that this member was sent. */
  cited: string[];
}

/** A shorter line, or an import, could have been read anywhere. */
const TELLING_LENGTH = 16;
const IMPORT = /^(?:import|from|use|using|package|#include)\b|\brequire\(/;

/** Goes by what the member was told and what its tools showed it, never by what it says. */
export async function authorshipOf(
  { handle, base, built, cited }: Exposure,
  { files, seenBy }: JobContext,
): Promise<Authorship> {
  const changed = (await files.diff(base, built)).files.map(({ path }) => path);
  const code = changed.filter((path) => !isTestFile(path));
  const citedCode = cited.find((path) => code.includes(path));
  if (citedCode) return { label: 'grey-box', because: `was sent a finding that cites ${citedCode}` };

  const implementation = await files.trees.overlay(base, built, code, 'The implementation alone');
  const seen = squeeze(await seenBy(handle));
  const { patch } = await files.diff(base, implementation);
  const read = [...new Set(addedLines(patch).map(squeeze))].filter(
    (line) => line.length >= TELLING_LENGTH && !IMPORT.test(line) && seen.includes(line),
  );
  let old = '';
  if (read.length > 0) for (const path of code) old += squeeze((await files.trees.read(base, path)) ?? '');
  const line = read.find((each) => !old.includes(each));
  return line ? { label: 'grey-box', because: `has read “${oneLine(line, 80)}”` } : { label: 'blind' };
}
