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
  /** For each command, with everything it starts. */
  limits?: { memoryMb?: number; processes?: number };
}

export interface CommandResult {
  /** Null when the command was killed. */
  exitCode: number | null;
  timedOut: boolean;
  /** Both streams. When long it is cut, and says where in the sandbox the rest can be read. */
  output: string;
}

export interface FileChange {
  path: string;
  added: number;
  removed: number;
}

export interface Diff {
  files: FileChange[];
  patch: string;
  /** The patch passed the size limit and lacks some of `files`. */
  truncated: boolean;
}

export interface Referee {
  command: string;
  /** Globs restored from the base before a check, on top of the defaults. */
  protect: string[];
  /** Globs that the check sees and no entrant does. */
  holdout?: string[];
}

export interface Check {
  commit: string;
  /** `broken` means that set-up or the sandbox failed, which says nothing of the work. */
  result: 'pass' | 'fail' | 'broken';
  output: string;
  seconds: number;
  /** The referee's files that the work had changed, added or deleted, and that were put back. */
  restored: string[];
}

export interface Repository {
  /** The real path of its top folder. */
  path: string;
  branch: string;
  commit: string;
}

export type MergeResult = { merged: true; commit: string } | { merged: false; explanation: string };

/** One agent's own repository. Mistakes an agent can mend are thrown as a `Problem`. */
export interface Checkout {
  readonly path: string;
  run(command: string, options: { timeoutMs: number; signal: AbortSignal }): Promise<CommandResult>;
  readFile(path: string, range?: { offset?: number; limit?: number }): Promise<string>;
  writeFile(path: string, content: string): Promise<void>;
  editFile(path: string, edit: { oldText: string; newText: string; replaceAll?: boolean }): Promise<void>;
  search(query: { pattern: string; path?: string; glob?: string; ignoreCase?: boolean }): Promise<string>;
  /** Commits whatever is uncommitted, copies the history to the store for good, and returns the head. */
  save(message: string): Promise<string>;
  /** Everything since `base`, uncommitted edits included. Safe while a command runs; changes nothing. */
  diffSince(base: string): Promise<Diff>;
  /** Merges a commit of the store. A conflict leaves the checkout as it was, unless markers are asked for. */
  bringIn(commit: string, options?: { keepConflicts?: boolean }): Promise<{ conflicts: string[] }>;
  /** Saves the present work, then becomes a fresh repository at `commit` that holds nothing of it. */
  resetTo(commit: string): Promise<void>;
}

/** A team's files: a store that only Headcount writes, and a checkout for each agent. */
export interface TeamFiles {
  /** Copies the tip of the owner's branch to the store; with no repository, makes an empty first commit. */
  importBase(repository: Repository | null): Promise<string>;
  /** Opens the checkout, first making it at `commit` and running set-up when it does not exist. */
  checkout(
    agentId: string,
    origin: { commit: string; environment: Environment; signal?: AbortSignal },
  ): Promise<Checkout>;
  /** Null when the agent never needed one. */
  existingCheckout(agentId: string): Promise<Checkout | null>;
  diff(from: string, to: string): Promise<Diff>;
  /** The newest commit that both contain. */
  mergeBase(first: string, second: string): Promise<string>;
  /** The root AGENTS.md, or else CLAUDE.md, at that commit. */
  instructions(commit: string): Promise<string | null>;
  /** Names the command together with the referee's files at `base`. */
  refereeDigest(referee: Referee, base: string): Promise<string>;
  /** A commit with the tree of `base` less these globs, and no history to find them in. */
  withhold(base: string, globs: string[]): Promise<string>;
  /** Replays the change from `from` to `work` as one commit on `onto`; the way back from `withhold`. */
  transplant(move: { from: string; work: string; onto: string; message: string }): Promise<string>;
  /** Runs set-up and referee in a clean checkout of `commit`, with the referee's files as at `base`. */
  check(job: {
    referee: Referee;
    base: string;
    commit: string;
    environment: Environment;
    signal: AbortSignal;
  }): Promise<Check>;
  /** The only write to the owner's repository. Merging a commit that is already in succeeds. */
  merge(target: { path: string; branch: string }, commit: string, message: string): Promise<MergeResult>;
}

export interface Workspace {
  readonly sandbox: SandboxStatus;
  team(teamId: string): TeamFiles;
  close(): Promise<void>;
}
