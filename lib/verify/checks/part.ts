import type { CheckKind } from './check-files';

/** The part of a file that is a check, where the rest of it is the product's. */
export interface Part {
  kind: CheckKind;
  /** That part, as lines to compare. Empty when the file has none. */
  read(content: string | null): string;
  /** The work's file with that part as it is in the base. */
  putBack(base: string | null, work: string): string;
}
