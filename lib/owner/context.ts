import type { Services } from '@/lib/supervisor/services';
import type { Changes } from '@/lib/supervisor/state/changes';

export interface Demo {
  name: string;
  need: string;
  referee: string;
  model: string;
  budgetUsd: number;
  createRepository(): Promise<string>;
}

export interface Context extends Services {
  /** Headcount's data folder. */
  home: string;
  changes: Changes;
  hasEnvironmentKey: boolean;
  database: 'embedded' | 'server';
  loadDemo(): Promise<Demo>;
}
