import type { Command } from 'commander';
import { badInput } from '@/lib/core/problem';
import type { ProjectView } from '@/lib/owner/views';
import { repeated } from './options';

export interface ProjectOptions {
  name?: string;
  setup?: string;
  referee?: string;
  timeout?: string;
  package?: string[];
  protect?: string[];
  copy?: string[];
  toolchain?: string[];
  var?: string[];
  credential?: string[];
  forget?: string[];
  allowHost?: string[];
  deploy?: string;
  deployCheck?: string;
  set?: string[];
}

/** The options that `project add` and `project edit` share. */
export const withSettings = (command: Command): Command =>
  command
    .option('--name <name>', "what to call it (default: the folder's name)")
    .option('--setup <command>', 'installs dependencies, such as "npm ci"; "" for none')
    .option('--referee <command>', 'decides success, such as "npm test"; "" for none')
    .option('--timeout <minutes>', 'how long a referee may take (default: 20)')
    .option('--package <dir=command>', 'a further referee, run in that folder; repeatable', repeated)
    .option(
      '--protect <glob>',
      'files that count as checks, beyond those that are found; repeatable',
      repeated,
    )
    .option(
      '--copy <path>',
      'an ignored file or folder to copy in, which agents can read; repeatable',
      repeated,
    )
    .option('--toolchain <dir>', 'a folder of programs that commands may read; repeatable', repeated)
    .option('--var <name=value>', 'a variable for every command; repeatable', repeated)
    .option(
      '--credential <name>',
      'stores this variable of your shell, for set-up alone; repeatable',
      repeated,
    )
    .option('--forget <name>', 'removes a credential; repeatable', repeated)
    .option('--allow-host <host>', 'a host that commands may reach; repeatable', repeated)
    .option('--deploy <command>', 'deploys what was merged; "" for none')
    .option('--deploy-check <command>', 'succeeds once the deploy is live')
    .option('--set <field=json>', 'replaces a whole field, such as services or limits; repeatable', repeated);

function pair(text: string, form: string): [string, string] {
  const [, name, value] = text.match(/^([^=]+)=(.*)$/s) ?? [];
  if (name === undefined || value === undefined) throw badInput(`"${text}" has no "=". Write ${form}.`);
  return [name, value];
}

function field(text: string): [string, unknown] {
  const [name, json] = pair(text, '--set FIELD=JSON');
  try {
    return [name, JSON.parse(json)];
  } catch {
    throw badInput(`The value of ${name} is not JSON. Write it like --set 'limits={"memoryMb":4096}'.`);
  }
}

/** A secret on the command line would show in the shell's history and the list of processes. */
function credential(text: string): [string, string] {
  const [name = ''] = text.split('=');
  const value = process.env[text];
  if (value) return [name, value];
  throw badInput(`Export ${name} in this shell, and give only its name: --credential ${name}.`);
}

/** The edit that these options make. Repeatable ones add to what the project has. */
export function projectInput(options: ProjectOptions, has: Partial<ProjectView>) {
  const added = (old: string[] = [], more: string[] = []) => [...new Set([...old, ...more])];
  const packages = (options.package ?? []).map((text) => pair(text, '--package DIR=COMMAND'));
  const { deploy: command = has.deploy?.command, deployCheck: check = has.deploy?.check } = options;
  return {
    name: options.name,
    setup: options.setup ?? has.setup,
    referee: options.referee ?? has.referee,
    timeoutMinutes: options.timeout === undefined ? undefined : Number(options.timeout) || 0,
    packages: [
      ...(has.packages ?? []).filter((old) => !packages.some(([path]) => path === old.path)),
      ...packages.map(([path, command]) => ({ path, command })),
    ],
    protect: added(has.protect, options.protect),
    copy: added(has.copy, options.copy),
    // The first toolchain leads the PATH.
    toolchains: added(options.toolchain, has.toolchains),
    allowedHosts: added(has.allowedHosts, options.allowHost),
    services: has.services,
    variables: {
      ...has.variables,
      ...Object.fromEntries(options.var?.map((text) => pair(text, '--var NAME=VALUE')) ?? []),
    },
    credentials: Object.fromEntries([
      ...(options.forget ?? []).map((name) => [name, null]),
      ...(options.credential ?? []).map(credential),
    ]),
    deploy: command === '' || !(command || check) ? null : { command: command ?? '', check: check ?? '' },
    ...Object.fromEntries(options.set?.map(field) ?? []),
  };
}
