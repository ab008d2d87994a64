export interface TestResult {
  name: string;
  /** `flaky` means that it failed, and passed when the runner tried it again. */
  status: 'pass' | 'fail' | 'skip' | 'flaky';
  /** Where it is written, from the top of the repository, if the runner says. */
  file?: string;
  /** The start of its error, when it failed: the message, then where it arose. */
  failure?: string;
  /** It stands for a whole file, package or suite: one that could not be loaded, or that names no tests. */
  whole?: true;
}

export interface Referee {
  command: string;
  /** Globs that count as checks, on top of those that Headcount finds. */
  protect: string[];
  /** Globs that the check sees and no agent does. */
  holdout?: string[];
  /** 20 by default. */
  timeoutMinutes?: number;
  /** More commands, each run in its folder, which must all pass too. With these, `command` may be empty, or their `commandLine`. */
  packages?: PackageReferee[];
  /** An agent wrote its tests, and the owner signed them. */
  isSigned?: true;
  /** The work is an exercise that nobody will merge or judge, so its changes to the checks are dropped. */
  isFinal?: true;
}

export interface PackageReferee {
  path: string;
  command: string;
  timeoutMinutes?: number;
}

/** What was seen when a referee ran. It is evidence: `verdictOf` says what it amounts to. */
export interface Observation {
  /** `broken` means that set-up (even without the work), a service or the sandbox failed, or that the referee cannot run at the base, which says nothing of the work. */
  result: 'pass' | 'fail' | 'broken';
  output: string;
  seconds: number;
  /** Test by test, where the runner could be read. */
  tests?: TestResult[];
  /** It failed, and when it was run again it passed, or failed in other tests. */
  isFlaky?: true;
  /** What the environment lacks, each a sentence with the cure. */
  missing?: string[];
  /** Those of the gaps that copying one of the owner's files would close. */
  ignoredFiles?: string[];
}

/** A referee's run on exactly this commit, and what else was found out about the commit. */
export interface Check extends Observation {
  commit: string;
  /** The first of the files in which it differs from the base. */
  changed?: string[];
  /** It changes no file, and was not asked to. */
  isAnswer?: true;
  /** The files whose checks differ from the base's, and were put back for `withBaseChecks`. */
  restored: string[];
  /** Those of them in which the work took something away, or added a way round it. */
  loosened?: string[];
  /** Those of them that are the product's source, with doctests or inline tests in it. */
  inSource?: string[];
  withBaseChecks?: Observation;
}

/** A referee at the base, and on the work. Either may not have been run. */
export interface Evidence {
  before: Check | null;
  after: Check | null;
}

export interface ProjectCheck {
  /** Set-up works and the referee can run, whether or not it passes. */
  ready: boolean;
  /** The result in a sentence. */
  summary: string;
  /** Each a sentence with the cure. A project can be ready and still lack something, such as a sandbox. */
  missing: string[];
  check: Check;
}
