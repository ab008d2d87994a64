export type ProblemKind = 'bad-input' | 'not-found' | 'refused';

/** An expected failure. Its message is for a person: it names the cause and the cure. */
export class Problem extends Error {
  override readonly name = 'Problem';

  constructor(
    readonly kind: ProblemKind,
    message: string,
  ) {
    super(message);
  }
}

export const badInput = (message: string) => new Problem('bad-input', message);
export const notFound = (message: string) => new Problem('not-found', message);
/** The request made sense, but the present state does not allow it. */
export const refused = (message: string) => new Problem('refused', message);

/** Goes by name because Next bundles its own copy of this class, which defeats `instanceof`. */
export const isProblem = (error: unknown): error is Problem =>
  error instanceof Error && error.name === 'Problem';

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A failed query's own message lists its parameters, which may be a key or a whole conversation. */
export const rootMessageOf = (error: unknown): string =>
  error instanceof Error && error.cause ? rootMessageOf(error.cause) : messageOf(error);
