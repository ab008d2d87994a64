import path from 'node:path';
import { badInput } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import type { Project } from '@/lib/db/schema/projects';
import type { Context } from '@/lib/owner/context';
import type { Need } from '@/lib/owner/need';
import { projectOver, type Site } from '@/lib/supervisor/project';
import type { Run } from '@/lib/supervisor/state/records';
import { commandLine } from '@/lib/verify/referee';
import type { Referee } from '@/lib/verify/types';
import { withoutCredentials } from '@/lib/workspace/environment';
import { fullPath, startingIn, topOf, wayFrom } from '@/lib/workspace/folder';
import { inspectRepository, requireCommitted, requirePresent, startingAt } from '@/lib/workspace/repository';
import type { Environment, Repository } from '@/lib/workspace/types';
import { projectAt, projectById } from './store';

/** Where a need is to be met, with what its project adds to it. */
export interface Place {
  /** Its branch is the one that the result is merged into. */
  repository: Repository | null;
  baseRef: string | null;
  project: string | null;
  referee: Referee | null;
  copiesFiles: boolean;
}

/** The server's own working folder means nothing to whoever typed the path. */
export function openRepository(dir: string): Promise<Repository> {
  if (!path.isAbsolute(dir) || dir.includes('\0'))
    throw badInput(`"${dir}" is not a full path. Give one that starts with "/".`);
  return inspectRepository(dir);
}

/** The same, for a folder that work is to be done in. */
export const openFolder = async (dir: string): Promise<Repository> =>
  requireCommitted(await openRepository(dir));

export const siteOf = ({ path, folder }: Repository) => ({ repository: path, folder: folder ?? null });

/** The project of a folder. If it is saved for one above, its commands still run where they were written for. */
export async function projectFor(db: Db, site: Site): Promise<Project | undefined> {
  const project = await projectOver(db, site);
  const up = wayFrom(site.folder, project?.folder);
  if (!project || up === '.') return project;
  const { environment, referee, packages } = project;
  const { setup, services, copy } = environment;
  const parts = [...(referee ? [{ path: '.', command: referee }] : []), ...packages];
  return {
    ...project,
    referee: null,
    packages: parts.map((part) => ({
      ...part,
      path: wayFrom(site.folder, path.join(project.folder ?? '', part.path)),
    })),
    environment: {
      ...environment,
      setup: setup && startingIn(up, setup),
      copy: copy?.map((name) => path.join(up, name)),
      services: services.map(({ name, command, ready }) => ({
        name,
        command: startingIn(up, command),
        ready: startingIn(up, ready),
      })),
    },
  };
}

export async function placeOf(context: Context, { projectId, repo, base, ...need }: Need): Promise<Place> {
  if (projectId && repo) throw badInput('Give a project or a repository, not both.');
  const saved = await (projectId ? projectById(context.db, projectId) : projectAt(context.db, repo ?? null));
  if (saved) requirePresent(topOf(saved));
  const dir = saved?.path ?? repo;
  if (base && !dir)
    throw badInput('A base is a branch, tag or commit of a repository. Give the repository too.');
  const repository = dir ? await openFolder(dir) : null;
  const project = repository ? await projectFor(context.db, siteOf(repository)) : undefined;
  return {
    ...(repository && base
      ? await startOf(context, repository, base, project)
      : { repository, baseRef: null }),
    project: project?.name ?? (repository && path.basename(fullPath(repository.path, repository.folder))),
    referee: refereeFor(project, need),
    copiesFiles: Boolean(project?.environment.copy?.length),
  };
}

/** A clone may not have heard of the ref yet. */
const startOf = ({ workspace }: Context, repository: Repository, base: string, project?: Project) =>
  startingAt(repository, base).catch(async (error) => {
    if (!project?.url) throw error;
    return startingAt({ ...repository, ...(await workspace.cloneProject(project.url)) }, base);
  });

/** A need's own command takes the place of the project's, and of its packages' too. */
export function refereeFor(
  project: Project | undefined,
  { referee, protect, holdout = [] }: Partial<Pick<Need, 'referee' | 'protect' | 'holdout'>> = {},
): Referee | null {
  const usual = project?.referee ?? '';
  const command = referee?.trim() ?? usual;
  const packages = command === usual ? (project?.packages ?? []) : [];
  if (!command && packages.length === 0) {
    if (holdout.length > 0) throw badInput('Held-out files are for a referee. Give its command too.');
    return null;
  }
  const parts = [...(command ? [{ path: '.', command }] : []), ...packages];
  return {
    command,
    protect: protect ?? project?.protect ?? [],
    holdout,
    ...(project?.timeoutMinutes && { timeoutMinutes: project.timeoutMinutes }),
    ...(packages.length > 0 && { command: commandLine(parts), packages: parts }),
  };
}

/** The credentials were entrusted to the project's set-up command, so a run's own goes without. */
export async function environmentFor(
  db: Db,
  { repository, folder }: Site,
  { setup }: Pick<Run, 'setup'>,
): Promise<Environment> {
  const project = await projectFor(db, { repository, folder });
  const environment = {
    setup: null,
    ...project?.environment,
    ...(repository && { repository }),
    ...(folder && { folder }),
  };
  if (setup === null || setup === environment.setup) return environment;
  return { ...withoutCredentials(environment), setup: setup || null };
}
