// Strays: what is in a commit and should not be, and what is not in it and may be wanted.

/** Something that the work adds and that the owner is unlikely to want. It never holds the secret itself. */
export interface Suspect {
  kind: 'conflict' | 'secret' | 'dependencies' | 'excluded';
  /** A folder's ends in a slash. */
  path: string;
  line?: number;
  /** A phrase, such as "conflict markers". */
  what: string;
  /** Which of the agents' commits adds it, when history was searched. */
  commit?: string;
}

/** Files of one checkout that its commit lacks. A folder's name ends in a slash. */
export interface LeftOut {
  /** Names the checkout. One that is built again is another. */
  room: string;
  /** A commit of the store that holds `kept` and nothing else. */
  commit: string | null;
  kept: string[];
  /** Too large, or unreadable. These are only in the checkout. */
  unkept: string[];
  /** Dependencies, caches, and build output past the limit. They can be made again. */
  caches: string[];
}

export interface LeftFile {
  path: string;
  isInSubmodule: boolean;
}
