import { CommanderError } from 'commander';
import { badInput } from '@/lib/core/problem';
import { flushOutput, printFailure, useJson } from './output';
import { program } from './program';

function explainMisuse({ code, message }: CommanderError): string {
  const cause = code === 'commander.help' ? 'name a command' : message.replace(/^error: /, '');
  const sentence = cause.charAt(0).toUpperCase() + cause.slice(1).replace('\n', ' ');
  return `${sentence.replace(/([^.)])$/, '$1.')} See \`headcount help\`.`;
}

try {
  // A guess that serves until the arguments have been parsed, in case they cannot be.
  useJson(process.argv.includes('--json'));
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) printFailure(error);
  else if (error.exitCode !== 0) printFailure(badInput(explainMisuse(error)));
}
await flushOutput();
// Next and the database drivers leave timers behind.
process.exit();
