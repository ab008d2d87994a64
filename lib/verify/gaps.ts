import path from 'node:path';
import type { Room } from '@/lib/workspace/checkout/room';
import { readFiles } from '@/lib/workspace/read-files';
import type { Store } from '@/lib/workspace/store/store';
import { compareTests } from './compare-tests';
import { failuresIn } from './excerpts';
import { ignoredFilesIn } from './ignored-files';
import type { Evidence, Observation } from './types';
import { canProve } from './verdict';

// Tells what the environment lacks from what the code gets wrong, so that no model is blamed for the first.

const program = (name: string) =>
  `The program ${name} is not in the sandbox. Add its folder to the project's toolchains, or install it in set-up.`;

type Sign = [RegExp, (name: string) => string];

/** A relative path is left out: that may be the very file which the work is to make. */
const NO_PROGRAM: Sign[] = [
  [/: ([\w.+-]+): (?:command )?not found$/gm, program],
  [/^(?:\/usr\/bin\/)?(?:env|make(?:\[\d+\])?): ['‘]?([\w.+-]+)['’]?: No such file or directory$/gm, program],
  [/^bash: (?:line \d+: )?(\/(?!workspace\/)[^:\n]+): No such file or directory$/gm, program],
];

const NO_RUNNER: Sign[] = [
  [
    /python[\d.]*: No module named (pytest|tox|nox|nose2|coverage)$/gm,
    (name) => `Python has no module ${name}. Install it in set-up.`,
  ],
  [
    /^npm (?:error|ERR!) Missing script: "(.+)"/gm,
    (name) => `package.json has no script "${name}". Add it, or change the command.`,
  ],
];

const NO_PACKAGE: Sign[] = [
  [
    /Cannot find (?:module|package) '(@[\w.-]+\/[\w.-]+|\w[\w.-]*)(?:\/[^']*)?'/g,
    (name) => `The package ${name} is not installed. Install it in set-up.`,
  ],
  [
    /ModuleNotFoundError: No module named '(\w+)'/g,
    (name) => `Python has no module ${name}. Install it in set-up.`,
  ],
];

const unreachable = (host: string) => `${host} cannot be reached. Add it to the project's allowed hosts.`;

const NO_NETWORK: Sign[] = [
  [/^\[Network: (.+)\]$/gm, (refusal) => refusal],
  [
    /(?:EAI_AGAIN|ENOTFOUND|Could not resolve host:|Failed to resolve|dial tcp: lookup|ENETUNREACH) '?(\w[\w-]*\.[\w.-]*\w)/g,
    unreachable,
  ],
  [
    /Temporary failure in name resolution|Name or service not known|Network is unreachable/g,
    () => unreachable('A host'),
  ],
  [
    /(?:ECONNREFUSED (?:127\.0\.0\.1|::1):|port )(5432|3306|6379|27017|9200|5672|11211)\b(?: failed|$)/gm,
    (port) => `Nothing listens on port ${port} in the sandbox. Add the service that should.`,
  ],
];

const NO_SERVICE: Sign = [
  /The service ([\w-]+) did not start\./g,
  (name) => `The service ${name} did not start. Mend its command.`,
];

function find(signs: Sign[], output: string, counts = (_name: string) => true): string[] {
  const found = signs.flatMap(([sign, say]) =>
    Array.from(output.matchAll(sign), ([, name = '']) => name)
      .filter(counts)
      .map(say),
  );
  return [...new Set(found)].slice(0, 10);
}

/** Whether a failed command never got as far as testing anything. */
export function couldNotRun({ exitCode, output }: { exitCode: number | null; output: string }): boolean {
  const lackedProgram = exitCode === 127 || /^make.*Error 127$/m.test(output);
  return find(lackedProgram ? [...NO_PROGRAM, ...NO_RUNNER] : NO_RUNNER, output).length > 0;
}

/** All that a failed command's output hints at. Some of it may as well be the fault that the work is to mend. */
export const missingFrom = (output: string): string[] =>
  find([...NO_PROGRAM, ...NO_RUNNER, NO_SERVICE, ...NO_PACKAGE, ...NO_NETWORK], output);

const MANIFESTS = [
  'package.json',
  'pyproject.toml',
  'setup.py',
  'setup.cfg',
  'requirements.txt',
  'requirements-dev.txt',
];
const ABOUT_THE_NETWORK = /fetch|connect|network|getaddrinfo|resol|proxy|urlopen|dial|socket|\b403\b/i;

/** A package that the project declares and that is not its own. Any other may be what the work is to write. */
async function missingPackages(output: string, { environment }: Room, store: Store, commit: string) {
  if (find(NO_PACKAGE, output).length === 0) return [];
  const manifests = MANIFESTS.flatMap((name) => [name, path.join(environment.folder ?? '.', name)]);
  const [texts, entries] = await Promise.all([
    readFiles(store.git.bind(store), commit, manifests),
    store.list(commit),
  ]);
  const declared = new Set(
    texts
      ?.join('\n')
      .toLowerCase()
      .split(/[^\w@./-]+/),
  );
  const own = new Set(entries.flatMap((entry) => entry.path.replace(/\.py$/, '').split('/')));
  return find(NO_PACKAGE, output, (name) => declared.has(name.toLowerCase()) && !own.has(name));
}

type Gaps = Pick<Observation, 'missing' | 'ignoredFiles'>;

/** The gaps that explain a failed run. The room is the one that it ran in. */
export async function gapsIn(run: Observation, room: Room, store: Store, commit: string): Promise<Gaps> {
  const failures = failuresIn(run);
  // A suite may log a refused connection in a test that passes, and fail for a plain bug.
  const mayBeNetwork =
    failures.length === 0 ||
    failures.some(({ whole, failure = '' }) => whole || ABOUT_THE_NETWORK.test(failure));
  const text = [run.output, ...failures.map(({ failure }) => failure)].join('\n');
  const ignoredFiles = await ignoredFilesIn(text, room, store, commit);
  const missing = [
    ...ignoredFiles.map(
      (file) =>
        `Git ignores ${file}, so checkouts lack it. Have the project copy it in, or have set-up make it.`,
    ),
    ...(mayBeNetwork ? find(NO_NETWORK, text) : []),
    ...(await missingPackages(text, room, store, commit)),
  ];
  return { ...(missing.length > 0 && { missing }), ...(ignoredFiles.length > 0 && { ignoredFiles }) };
}

/** The gaps that keep work from being judged. Those that the work opened itself are its own to mend. */
export function gapsAround({ before, after }: Evidence): string[] {
  if (!after) return before?.missing ?? [];
  if (after.isAnswer || !canProve(before)) return [];
  return compareTests(before?.tests ?? [], after.tests ?? []).newlyFailing.length > 0 && before?.tests
    ? []
    : (after.missing ?? []);
}
