import path from 'node:path';
import { eq } from 'drizzle-orm';
import { badInput } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { projects } from '@/lib/db/schema/projects';
import type { Run, Team } from '@/lib/supervisor/records';
import type { Environment, Referee, Repository } from '@/lib/workspace/types';
import { listProjects, noSuchProject, openRepository } from './commands/projects';
import type { Context } from './context';
import type { Need } from './need';

/** Where a need is to be met, with what its project adds to it. */
export interface Place {
  /** Its branch is the one that the result is merged into. */
  repository: Repository | null;
  baseRef: string | null;
  project: string | null;
  referee: Referee | null;
}

export async function placeOf({ db }: Context, { projectId, repo, holdout, ...need }: Need): Promise<Place> {
  if (projectId && repo) throw badInput('Give a project or a repository, not both.');
  const known = projectId || repo ? await listProjects(db) : [];
  const named = known.find(({ id }) => id === projectId);
  if (projectId && !named) throw noSuchProject(projectId);
  const dir = named?.path ?? repo;
  const repository = dir ? await openRepository(dir) : null;
  const project = known.find((each) => each.path === repository?.path);

  const command = (need.referee ?? project?.referee)?.trim();
  if (!command && holdout.length > 0)
    throw badInput('Held-out files are for a referee. Give its command too.');
  return {
    repository,
    baseRef: need.base ?? null,
    project: project?.name ?? (repository && path.basename(repository.path)),
    referee: command ? { command, protect: need.protect ?? project?.protect ?? [], holdout } : null,
  };
}

export async function environmentFor(db: Db, { repository }: Team, run: Run): Promise<Environment> {
  const [project] = repository ? await db.select().from(projects).where(eq(projects.path, repository)) : [];
  return { setup: (run.setup ?? project?.setup) || null };
}
