/** Something that the work has shown, for the project's memory. */
export interface Finding {
  kind: 'receipt' | 'lesson' | 'debt';
  text: string;
  cites: { path: string; line: number; endLine?: number }[];
}
