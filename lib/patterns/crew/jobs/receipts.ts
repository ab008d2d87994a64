import { clip } from '@/lib/core/text';
import type { Finding } from '@/lib/memory/finding';
import type { Receipt } from '@/lib/patterns/crew/forms';
import type { JobContext } from '@/lib/supervisor/pattern';
import { asReferee } from '@/lib/verify/referee';
import { isRed } from '@/lib/verify/verdict';
import { pathsMeantBy, squeeze } from './lines';

export interface CheckedReceipt extends Receipt {
  /** Null when Headcount found it. */
  fault: string | null;
  /** In UTC. */
  checkedAt: string;
  cite?: Finding['cites'][number];
  /** What the command printed when Headcount ran it. */
  output?: string;
}

export type Checked<Claim> = Omit<Claim, 'receipts'> & { receipts: CheckedReceipt[] };
type Lookup = Pick<CheckedReceipt, 'cite' | 'output'> & ({ shown: string } | { fault: string });

const OUTPUT_LENGTH = 4000;

async function lookUpLines({ files, folder }: JobContext, commit: string, at: string): Promise<Lookup> {
  const [, name, first, last = first] = /^(.+?):(\d+)(?:[-–](\d+))?$/.exec(at) ?? [];
  if (!name) return { fault: 'it is not of the form path:line' };
  const paths = pathsMeantBy(name, folder);
  const texts = (await files.trees.readAll(commit, paths)) ?? [];
  const found = texts.findIndex((text) => text !== null);
  const [path, lines] = [paths[found], texts[found]?.replace(/\n$/, '').split('\n')];
  if (!path || !lines) return { fault: 'there is no such file' };
  const [line, endLine] = [Number(first), Number(last)];
  if (line < 1 || endLine < line || endLine > lines.length)
    return { fault: `the file has lines 1 to ${lines.length}` };
  return { shown: lines.slice(line - 1, endLine).join('\n'), cite: { path, line, endLine } };
}

async function lookUpOutput(context: JobContext, commit: string, receipt: Receipt): Promise<Lookup> {
  const ran = await context.run(asReferee(receipt.command), commit);
  const { output } = ran;
  if (isRed(null, ran) && !ran.foundNothing && !receipt.quote)
    return { fault: 'the command failed, and nothing is quoted from it' };
  return { shown: output, output: clip(output, OUTPUT_LENGTH) };
}

async function checkReceipt(context: JobContext, commit: string, receipt: Receipt): Promise<CheckedReceipt> {
  const found = await (receipt.at
    ? lookUpLines(context, commit, receipt.at)
    : lookUpOutput(context, commit, receipt));
  const checked = { ...receipt, checkedAt: new Date().toISOString() };
  if ('fault' in found) return { ...checked, fault: found.fault };
  const { shown, ...proof } = found;
  const isQuoted = squeeze(shown).includes(squeeze(receipt.quote));
  return { ...checked, ...proof, fault: isQuoted ? null : 'the quoted text is not there' };
}

export async function checkReceipts<Claim extends { receipts: Receipt[] }>(
  context: JobContext,
  commit: string,
  claims: Claim[],
): Promise<Checked<Claim>[]> {
  const checked: Checked<Claim>[] = [];
  for (const claim of claims) {
    const receipts: CheckedReceipt[] = [];
    for (const receipt of claim.receipts) receipts.push(await checkReceipt(context, commit, receipt));
    checked.push({ ...claim, receipts });
  }
  return checked;
}

export const isVerified = ({ receipts }: { receipts: CheckedReceipt[] }): boolean =>
  receipts.every(({ fault }) => fault === null);
