import type { Changes } from '@/lib/supervisor/changes';
import type { Services } from '@/lib/supervisor/services';
import type { CommandName, Parsed, Results } from './api';

export interface Demo {
  name: string;
  need: string;
  referee: string;
  model: string;
  budgetUsd: number;
  createRepository(): Promise<string>;
}

export interface Context extends Services {
  changes: Changes;
  hasEnvironmentKey: boolean;
  database: 'embedded' | 'server';
  loadDemo(): Promise<Demo>;
}

/** Commands whose input has been checked already. */
export type Commands = {
  [Name in CommandName]: (context: Context, input: Parsed<Name>) => Promise<Results[Name]>;
};
