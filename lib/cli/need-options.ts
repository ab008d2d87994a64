import type { Command } from 'commander';
import { badInput } from '@/lib/core/problem';
import { CARES, PATTERNS } from '@/lib/core/words';
import { readAttachments } from './attachments';
import { findProject } from './find-project';

import { pathOnServer, repeated } from './options';

export interface NeedOptions {
  repo?: string;
  project?: string;
  base?: string;
  attach?: string[];
  anyHost?: boolean;
  judge?: string;
  care?: string;
  notes?: string;
  type?: string;
  referee?: string;
  setup?: string;
  protect?: string[];
  holdout?: string[];
  hires?: string;
  pattern?: string;
  model?: string;
  width?: string;
  budget?: string;
  seed?: string[];
}

const SEED_FIELDS = new Map([
  ['pattern', 'pattern'],
  ['model', 'model'],
  ['width', 'width'],
  ['budget', 'budgetUsd'],
]);

export const withAttachments = (command: Command): Command =>
  command.option('--attach <file>', 'a file for the agents to read; repeatable, 20 MB in all', repeated);

/** The argument and options that `plan`, `run` and `queue` share. */
export const withNeed = (command: Command): Command =>
  withAttachments(command)
    .argument('<need>', 'what you want done')
    .option(
      '--repo <dir>',
      'the git repository to work on, or a folder in it (default: an empty scratch checkout)',
    )
    .option('--project <name>', 'a saved project, in place of --repo')
    .option('--base <ref>', 'the branch, tag or commit to start from (default: the one checked out)')
    .option('--care <care>', `how much it matters: ${CARES.join(', ')} (default: medium)`)
    .option('--notes <text>', 'constraints')
    .option('--type <task-type>', 'the kind of task, such as bugfix')
    .option('--referee <command>', 'the command that decides success')
    .option('--setup <command>', 'prepares each checkout, such as "npm ci"')
    .option(
      '--protect <glob>',
      'files that count as checks, beyond those that are found; repeatable',
      repeated,
    )
    .option('--holdout <glob>', "the referee's files that no agent may see; repeatable", repeated)
    .option('--judge <criteria>', "what a market's judge decides by, when there is no command to run")
    .option('--any-host', 'let agents reach any public host without a card')
    .option('--hires <ask|auto>', 'whether each hire needs a card (default: ask)')
    .option('--pattern <pattern>', `pin the pattern: ${PATTERNS.join(', ')}`)
    .option('--model <model>', 'pin the model')
    .option('--width <n>', 'pin the number of agents')
    .option('--budget <usd>', 'pin the spend cap')
    .option(
      '--seed <name=value>',
      'where learning starts, for pattern, model, width or budget; repeatable',
      repeated,
    );

function parseSeed(seed: string): [string, string] {
  const [, name = '', value = ''] = seed.match(/^([^=]*)=(.*)$/s) ?? [];
  const field = SEED_FIELDS.get(name);
  if (field) return [field, value];
  throw badInput(`A seed is NAME=VALUE, where NAME is one of: ${[...SEED_FIELDS.keys()].join(', ')}.`);
}

export async function needInput(need: string, options: NeedOptions) {
  const { repo, care, notes, referee, setup, protect, holdout, hires, pattern, model, width } = options;
  return {
    need,
    repo: repo && pathOnServer(repo),
    projectId: options.project && (await findProject(options.project)).id,
    base: options.base,
    attachments: await readAttachments(options.attach),
    anyHost: options.anyHost,
    judge: options.judge,
    care,
    notes,
    taskType: options.type,
    referee,
    setup,
    protect,
    holdout,
    hires,
    pins: { pattern, model, width, budgetUsd: options.budget },
    seeds: Object.fromEntries(options.seed?.map(parseSeed) ?? []),
  };
}
