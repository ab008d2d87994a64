import type { z } from 'zod';
import type { COMMANDS } from './commands';

// Types only, so that pages and the CLI can name the commands without loading the engine.

type Commands = typeof COMMANDS;

export type CommandName = keyof Commands;
export type Input<Name extends CommandName> = z.input<Commands[Name]['input']>;
export type Results = { [Name in CommandName]: Awaited<ReturnType<Commands[Name]['run']>> };

/** Everything an owner can ask or do. Each checks its input and throws a `Problem` when it cannot go on. */
export type Owner = { [Name in CommandName]: (input: Input<Name>) => Promise<Results[Name]> };
