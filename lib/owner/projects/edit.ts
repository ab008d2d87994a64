import path from 'node:path';
import { z } from 'zod';
import { newId } from '@/lib/core/id';
import type { Project } from '@/lib/db/schema/projects';
import { globs, id, required, text } from '@/lib/owner/fields';
import { environmentSchema, parseEnvironment } from '@/lib/workspace/environment';

const MINUTES_ERROR = 'A time-out must be a number of minutes, above zero and at most 1440.';
const minutes = z.number(MINUTES_ERROR).positive(MINUTES_ERROR).max(1440, MINUTES_ERROR);

/** Empty means none. */
const command = (name: string) =>
  text(name)
    .nullable()
    .transform((value) => value?.trim() || null);

const packageFolder = required('package’s folder', 'give one such as packages/api')
  .transform((value) => path.posix.normalize(`${value.trim()}/.`))
  .refine(
    (value) => !/^(\/|\.\.(\/|$))|\0/.test(value),
    'A package’s folder must lie inside the repository. Give one such as packages/api.',
  );

export const source = required('repository path', 'give the folder or the URL of a git repository');

/** Whatever is left out stays as it was. */
export const projectEdit = z
  .strictObject({
    id,
    name: text('name'),
    /** A folder on this machine, or a git URL. */
    path: source,
    ...environmentSchema.shape,
    setup: command('set-up command'),
    /** Those not named are kept, and null removes one. */
    credentials: z.record(z.string(), z.string().nullable()),
    referee: command('referee'),
    protect: globs,
    timeoutMinutes: minutes.nullable(),
    packages: z
      .array(
        z.strictObject({
          path: packageFolder,
          command: required('package’s referee', 'give a command such as npm test'),
          timeoutMinutes: minutes.optional(),
        }),
      )
      .max(100, 'A project can have 100 package referees at most. Group some under one command.'),
    deploy: z
      .strictObject({
        command: required('deploy command', 'give the command that deploys, or leave out its check too'),
        check: required('deploy check', 'give a command that succeeds once the deploy is live'),
      })
      .nullable(),
  })
  .partial();

export type Location = Pick<Project, 'path' | 'folder' | 'url'>;

export const blankProject = (location: Location): Project => ({
  id: newId('project'),
  name: '',
  firstCommit: null,
  ...location,
  environment: {
    setup: null,
    copy: [],
    toolchains: [],
    variables: {},
    credentials: {},
    allowedHosts: [],
    services: [],
    limits: {},
  },
  referee: null,
  protect: [],
  timeoutMinutes: null,
  packages: [],
  deploy: null,
});

/** The target with each of its own fields that the edit gives. */
const patched = <Target extends object>(target: Target, edit: { [Field in keyof Target]?: Target[Field] }) =>
  Object.fromEntries(
    Object.entries(target).map(([field, value]) => {
      const given = edit[field as keyof Target];
      return [field, given === undefined ? value : given];
    }),
  ) as Target;

export function edited(project: Project, { path: _, ...edit }: z.output<typeof projectEdit>): Project {
  const credentials = Object.fromEntries(
    Object.entries({ ...project.environment.credentials, ...edit.credentials }).filter(
      (entry): entry is [string, string] => entry[1] !== null,
    ),
  );
  const environment = patched({ copy: [], ...project.environment }, { ...edit, credentials });
  parseEnvironment(environment);
  const name = (edit.name ?? project.name).trim() || path.basename(project.url ?? project.path, '.git');
  return patched(project, { ...edit, name, environment });
}
