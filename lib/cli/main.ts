import { CommanderError } from 'commander';
import { badInput } from '@/lib/core/problem';
import { explainMisuse } from './misuse';
import { flushOutput, printFailure, useJson } from './output';
import { program } from './program';

try {
  // A guess that serves until the arguments have been parsed, in case they cannot be.
  useJson(process.argv.includes('--json'));
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) printFailure(error);
  else if (error.exitCode !== 0) printFailure(badInput(explainMisuse(program, error)));
}
await flushOutput();
// Next and the database drivers leave timers behind.
process.exit();
