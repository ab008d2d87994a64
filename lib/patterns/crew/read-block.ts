import JSON5 from 'json5';
import type { z } from 'zod';
import { messageOf } from '@/lib/core/problem';

export type Reading<Value> = { value: Value } | { fault: string };

const FAULTS_NAMED = 5;

/** The fenced blocks that open like an object, or else all that lies between the outermost braces. */
function candidates(report: string): string[] {
  const fenced = report
    .split(/^[ \t]*```.*$/m)
    .map((part) => part.trim())
    .filter((part, index) => index % 2 === 1 && part.startsWith('{'));
  const [start, end] = [report.indexOf('{'), report.lastIndexOf('}')];
  return fenced.length > 0 || start < 0 ? fenced : [report.slice(start, Math.max(start, end) + 1)];
}

/** Models write null for what they leave out. */
const withoutNulls = (_key: string, value: unknown) => value ?? undefined;

function read<Value>(block: string, form: z.ZodType<Value>): Reading<Value> {
  try {
    const { data, error } = form.safeParse(JSON5.parse(block, withoutNulls));
    if (!error) return { value: data };
    const faults = error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
    return { fault: `The JSON block does not fit the form. ${faults.slice(0, FAULTS_NAMED).join('; ')}.` };
  } catch (error) {
    return { fault: `The JSON block cannot be parsed. ${messageOf(error)}.` };
  }
}

/** Reads a report's last JSON block. An earlier one is never taken in its place: it may be a draft or a quotation. */
export function readBlock<Value>(report: string, form: z.ZodType<Value>): Reading<Value> {
  const block = candidates(report).at(-1);
  return block === undefined ? { fault: 'The report has no JSON block.' } : read(block, form);
}
