import type { Command } from 'commander';

export function addCalibrationCommands(_program: Command): void {}
