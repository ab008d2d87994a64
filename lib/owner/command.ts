import type { z } from 'zod';
import type { Context } from './context';

interface Definition<Schema extends z.ZodType, Result> {
  /** For whoever calls it through the API. */
  about: string;
  input: Schema;
  /** For the OpenAPI document. The compiler holds it to what `run` returns. */
  result?: z.ZodType<NoInfer<Result>>;
  run(context: Context, input: z.output<Schema>): Promise<Result>;
}

export interface Command<Schema extends z.ZodType = z.ZodType, Result = unknown>
  extends Definition<Schema, Result> {
  kind: 'query' | 'action';
}

const ofKind =
  (kind: Command['kind']) =>
  <Schema extends z.ZodType, Result>(definition: Definition<Schema, Result>): Command<Schema, Result> => ({
    ...definition,
    kind,
  });

/** Changes nothing and spends nothing. */
export const query = ofKind('query');
export const action = ofKind('action');
