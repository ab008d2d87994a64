import type { Command } from 'commander';

export function addAccessCommands(_program: Command): void {}
