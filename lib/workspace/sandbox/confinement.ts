import type { Limits } from './process';

export interface Mount {
  host: string;
  inside: string;
  writable?: boolean;
  /** One or two folders that show through from below, uppermost first, and the kernel's scratch folder. */
  over?: { shared: string[]; work: string };
}

export interface Job extends Limits {
  argv: [string, ...string[]];
  /** The first is the working folder. */
  mounts: [Mount, ...Mount[]];
  env: Record<string, string>;
  /** Folders that lead the PATH. */
  path?: string[];
  /** Headcount's own git scripts need only the system's programs, and each mount takes time. */
  programsOnly?: boolean;
  /** Where a job shares the machine's loopback, the ports on it that the job may reach. */
  ports?: (number | '*')[];
}

/** One operating system's way to confine a job. */
export interface Confinement {
  /** Jobs get a file system and a loopback of their own, so every checkout has the same path. */
  namespaces: boolean;
  /** Whether `Mount.over` works. */
  overlays: boolean;
  /** `hidden` are folders among the system's that the job must not see. */
  wrap(job: Job, hidden: string[]): Job['argv'];
}

export interface Unavailable {
  cause: string;
  cure: string;
}
