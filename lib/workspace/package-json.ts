import { z } from 'zod';

/** Null when it is not a JSON object. No file at all reads as an empty one. */
export function fieldsOf(json: string | null): Record<string, unknown> | null {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json?.trim() ?? '{}'));
  } catch {
    return null;
  }
}

export const scriptsOf = (json: string | null): Record<string, string> =>
  z.record(z.string(), z.string()).catch({}).parse(fieldsOf(json)?.scripts);
