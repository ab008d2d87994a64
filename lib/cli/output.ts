import { isProblem, messageOf } from '@/lib/core/problem';

export const EXIT = { done: 0, failed: 1, badInput: 2, needsOwner: 3 } as const;

// What could move a terminal's cursor, recolour it or reorder its text.
const UNSAFE = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

let json = false;

// A reader such as `head` may leave early.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE' && error.code !== 'EIO') throw error;
  });
}

export function useJson(wanted: boolean): void {
  json = wanted;
}

/** Marks rather than drops, so that nothing in a diff or a command is hidden from the owner. */
export const harmless = (text: string): string => text.replaceAll('\r\n', '\n').replace(UNSAFE, '\uFFFD');

const toJson = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(
    UNSAFE,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** A command's result, as JSON or for a person. */
export function print<Value>(value: Value, describe: (value: Value) => string): void {
  process.stdout.write(`${json ? toJson(value) : harmless(describe(value)).replace(/\n$/, '')}\n`);
}

/** As `print`, but lines keep their carriage returns, without which a patch would not apply. */
export function printPatch(value: unknown, patch: string): void {
  if (json) print(value, String);
  else process.stdout.write(`${patch.split('\r\n').map(harmless).join('\r\n').replace(/\n$/, '')}\n`);
}

/** A result that is a file's content: exact when redirected, harmless on a terminal. */
export function printFile(value: unknown, content: string): void {
  if (json || process.stdout.isTTY) print(value, () => content);
  else process.stdout.write(content);
}

export function progress(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

export function printFailure(error: unknown): void {
  const failure = { kind: isProblem(error) ? error.kind : 'internal', message: messageOf(error) };
  progress(failure.message);
  if (json) print({ error: failure }, String);
  process.exitCode =
    failure.kind === 'bad-input' || failure.kind === 'not-found' ? EXIT.badInput : EXIT.failed;
}

/** Exiting would otherwise cut off what a slow pipe has not yet taken. */
export const flushOutput = () =>
  Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))),
  );
