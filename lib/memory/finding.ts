export const KINDS = ['receipt', 'lesson', 'debt'] as const;

/** Something that the work has shown, for the project's memory. */
export interface Finding {
  kind: (typeof KINDS)[number];
  text: string;
  cites: { path: string; line: number; endLine?: number }[];
  /** The id of a fact that this shows to be false. Nothing changes until the owner agrees. */
  replaces?: string;
}
