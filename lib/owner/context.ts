import type { Changes } from '@/lib/supervisor/changes';
import type { Services } from '@/lib/supervisor/services';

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
