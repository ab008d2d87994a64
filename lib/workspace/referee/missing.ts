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

/** These may as well be the fault that the work is to mend, so they prove nothing by themselves. */
const HINTS: Sign[] = [
  [/^\[Network: (.+)\]$/gm, (refusal) => refusal],
  [
    /Cannot find (?:module|package) '([^./'][^']*)'/g,
    (name) => `The package ${name} is not installed. Install it in set-up.`,
  ],
  [
    /ModuleNotFoundError: No module named '([^']+)'/g,
    (name) => `Python has no module ${name}. Install it in set-up.`,
  ],
  [
    /(?:EAI_AGAIN|ENOTFOUND|Could not resolve host:) ([\w.-]+)/g,
    (name) => `${name} cannot be reached. Add it to the allowed hosts.`,
  ],
  [
    /ECONNREFUSED (?:127\.0\.0\.1|::1):(\d+)/g,
    (port) => `Nothing listens on port ${port} in the sandbox. Add the service that should.`,
  ],
];

const NO_SERVICE: Sign = [
  /The service ([\w-]+) did not start\./g,
  (name) => `The service ${name} did not start. Mend its command.`,
];

function find(signs: Sign[], output: string): string[] {
  const found = signs.flatMap(([sign, say]) =>
    Array.from(output.matchAll(sign), ([, name = '']) => say(name)),
  );
  return [...new Set(found)].slice(0, 10);
}

/** Whether a failed command never got as far as testing anything. */
export function couldNotRun({ exitCode, output }: { exitCode: number | null; output: string }): boolean {
  const lackedProgram = exitCode === 127 || /^make.*Error 127$/m.test(output);
  return find(lackedProgram ? [...NO_PROGRAM, ...NO_RUNNER] : NO_RUNNER, output).length > 0;
}

/** What a failed command's output says that the environment lacks. */
export const missingFrom = (output: string): string[] =>
  find([...NO_PROGRAM, ...NO_RUNNER, NO_SERVICE, ...HINTS], output);
