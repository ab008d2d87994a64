/** What a process tells its listeners once a change has committed. The database stays the record. */
export type Event =
  | { type: 'changed'; runId: string }
  | { type: 'card'; runId: string; title: string }
  /** A turn or a chore lost its claim and should let go of its model call and commands. */
  | { type: 'halt'; id: string; fence: number }
  /** This process was out of touch with the others, so any run may have changed. */
  | { type: 'missed' }
  /** Part of a reply as it streams. It is never stored. */
  | { type: 'text'; runId: string; handle: string; text: string };
