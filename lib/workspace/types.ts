import type { Deliveries } from './delivery/delivery';
import type { Sandbox } from './sandbox/sandbox';
import type { Store } from './store/store';
import type { Trees } from './store/trees';
import type { Keeping } from './strays/left-out';
import type { Strays } from './strays/strays';

export type SandboxStatus = { works: true } | { works: false; cause: string; cure: string };

/** A server that the tests need. Each command gets its own, on the sandbox's private loopback. */
export interface Service {
  name: string;
  /** Runs the server in the foreground. */
  command: string;
  /** Succeeds once the server can be used. */
  ready: string;
}

/** What a project's commands need around them. Plain JSON. */
export interface Environment {
  /** The project's folder within its repository, where commands start. Left out, the top. */
  folder?: string;
  /** The top folder of the owner's repository. It belongs in no cache's key. */
  repository?: string;
  /** Ignored files and folders of the owner's, named from `folder`, that every room gets. Agents can read them. */
  copy?: string[];
  /** Installs dependencies, and may use the network. */
  setup: string | null;
  /** Folders that commands can read. Each one's `bin`, or else the folder itself, leads the PATH. */
  toolchains?: string[];
  /** For set-up, commands and referees. Agents can read them. */
  variables?: Record<string, string>;
  /** Variables for set-up alone. Keep them out of views, logs and prompts. */
  credentials?: Record<string, string>;
  /** Hosts that commands and referees may reach, such as `example.com` or `*.example.com`. */
  allowedHosts?: string[];
  services?: Service[];
  limits?: {
    /** For each command, with everything it starts. */
    memoryMb?: number;
    processes?: number;
    /** For each checkout, with its home and /tmp. */
    diskMb?: number;
    /** What must stay free on the data folder's disk. */
    freeDiskMb?: number;
  };
}

export interface CommandResult {
  /** Null when the command was killed. */
  exitCode: number | null;
  timedOut: boolean;
  /** Both streams. When long it is cut, and says where in the sandbox the rest can be read. */
  output: string;
  /** The limit at which it was killed. `output` says so too. */
  overLimit?: 'memory' | 'processes' | 'disk' | 'free disk';
}

/** A rename is a deletion and an addition. Cards stored by version 0.1 have only the first three fields. */
export interface FileChange {
  path: string;
  added: number;
  removed: number;
  /** The name as git quotes it, when `path` would mislead: it has control characters, or is not UTF-8. */
  quoted?: string;
  /** Git's modes, before and after. Null where there is no such file. */
  modes?: [string | null, string | null];
  binary?: true;
  /** Why its lines are shown only when asked for. */
  folded?: 'generated' | 'huge';
  /** Where its own patch starts and ends in the diff's, in UTF-16 units. Absent when it did not fit. */
  span?: [number, number];
}

export interface Diff {
  files: FileChange[];
  patch: string;
  /** The patch passed the size limit and lacks some of `files`. */
  truncated: boolean;
}

export interface Repository {
  /** The real path of its top folder. */
  path: string;
  /** The folder in it that was asked for. Left out, the top. */
  folder?: string;
  branch: string;
  commit: string;
}

/** `note` is a sentence for the owner, with its cure. */
export type MergeResult =
  { merged: true; commit: string; note?: string; wasThere?: true } | { merged: false; explanation: string };

/** One agent's own repository. Mistakes an agent can mend are thrown as a `Problem`. */
export interface Checkout {
  readonly path: string;
  /** With `throwaway`, all that the command writes outside /tmp is gone when it ends. */
  run(
    command: string,
    options: { timeoutMs: number; signal: AbortSignal; throwaway?: boolean },
  ): Promise<CommandResult>;
  readFile(path: string, range?: { offset?: number; limit?: number }): Promise<string>;
  writeFile(path: string, content: string): Promise<void>;
  editFile(path: string, edit: { oldText: string; newText: string; replaceAll?: boolean }): Promise<void>;
  search(query: { pattern: string; path?: string; glob?: string; ignoreCase?: boolean }): Promise<string>;
  /** Commits whatever is uncommitted, copies the history to the store for good, and returns the head. */
  save(message: string): Promise<string>;
  /** After a save, copies to the store what was made here and is not in the commit. `written` are surely the agent's. */
  keepLeftOut(written?: string[]): Promise<Keeping>;
  /** Everything since `base`, uncommitted edits included. Safe while a command runs; changes nothing. */
  diffSince(base: string): Promise<Diff>;
  /** Merges a commit of the store. A conflict leaves the checkout as it was, unless markers are asked for. */
  bringIn(commit: string, options?: { keepConflicts?: boolean }): Promise<{ conflicts: string[] }>;
  /** Saves the present work, then becomes a fresh repository at `commit` that holds nothing of it. */
  resetTo(commit: string): Promise<void>;
}

export interface Workshop {
  store: Store;
  sandbox: Sandbox;
}

export interface Scratch extends Workshop {
  commit: string;
  /** The submodules that were not to be had. */
  absent: string[];
  /** Ends when Headcount stops. */
  signal: AbortSignal;
}

/** A team's files: a store that only Headcount writes, and a checkout for each agent. */
export interface TeamFiles extends Deliveries {
  /**
   * Copies the tip of the owner's branch, or else `ref` (a branch, tag or commit), to the store.
   * A project that Headcount cloned is brought up to date first. With no repository, makes an empty first commit.
   */
  importBase(repository: Pick<Repository, 'path' | 'branch'> | null, ref?: string): Promise<string>;
  /** Opens the checkout, first making it at `commit` and running set-up when it does not exist. */
  checkout(
    agentId: string,
    origin: { commit: string; environment: Environment; signal?: AbortSignal },
  ): Promise<Checkout>;
  /** Null when the agent never needed one. It lacks the credentials that `resetTo` needs for set-up. */
  existingCheckout(agentId: string): Promise<Checkout | null>;
  /** Saves the checkout and frees its disk. Returns the commit to rebuild it at; null if there was none. */
  removeCheckout(agentId: string): Promise<string | null>;
  diff(from: string, to: string): Promise<Diff>;
  /** The newest commit that both contain. */
  mergeBase(first: string, second: string): Promise<string>;
  /** The root AGENTS.md, or else CLAUDE.md, at that commit. */
  instructions(commit: string): Promise<string | null>;
  /** The same for each folder on the way to `path`, outermost first and without the root. */
  instructionsFor(commit: string, path: string): Promise<{ path: string; text: string }[]>;
  /** A commit with the tree of `base` less these globs, and no history to find them in. */
  withhold(base: string, globs: string[]): Promise<string>;
  /** Replays the change from `from` to `work` as one commit on `onto`; the way back from `withhold`. */
  transplant(move: { from: string; work: string; onto: string; message: string }): Promise<string>;
  /** Lends the store and the sandbox, for running checks. */
  withWorkshop<T>(use: (workshop: Workshop) => Promise<T>): Promise<T>;
  readonly trees: Trees;
  readonly strays: Strays;
}

export interface Workspace {
  readonly sandbox: SandboxStatus;
  team(teamId: string): TeamFiles;
  /** Clones into the data folder, or brings the clone made earlier up to date. */
  cloneProject(url: string): Promise<Repository>;
  /** Lends a store of its own, for as long as `use` takes, that holds the tip of the branch. */
  withScratchWorkshop<T>(repository: Repository, use: (scratch: Scratch) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}
