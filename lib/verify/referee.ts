import { quote } from 'shell-quote';
import type { PackageReferee, Referee } from './types';

export const asReferee = (command: string): Referee => ({ command, protect: [] });

/** One shell line that does what these do, for the owner to sign and for agents to run. */
export const commandLine = (packages: PackageReferee[]): string =>
  packages
    .map(({ path, command }) => `(${path === '.' ? '' : `cd ${quote([path])} && `}${command})`)
    .join(' && ');

/** The referee's commands, each with the folder that it runs in. */
export const refereeParts = ({ command, timeoutMinutes, packages = [] }: Referee) =>
  [{ path: '.', command: command === commandLine(packages) ? '' : command }, ...packages]
    .filter((part) => part.command.trim() !== '')
    .map((part) => ({ timeoutMinutes, ...part }));

/** All that it runs, as one command. */
export const wholeCommand = (referee: Referee): string =>
  referee.packages?.length ? commandLine(refereeParts(referee)) : referee.command;

/** One referee that runs and protects both some new tests and the project's suite. */
export const together = (tests: Referee, suite: Referee | null): Referee => ({
  ...suite,
  command: tests.command,
  protect: [...tests.protect, ...(suite?.protect ?? [])],
  packages: suite ? refereeParts(suite) : [],
});
