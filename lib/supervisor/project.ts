import { desc, getTableColumns, inArray } from 'drizzle-orm';
import type { Db } from '@/lib/db/db';
import { type Project, projects } from '@/lib/db/schema/projects';
import { fullPath, topOf, upwardsFrom } from '@/lib/workspace/folder';

const { createdAt: _, ...columns } = getTableColumns(projects);

export const selectProjects = (db: Db) => db.select(columns).from(projects);

/** A folder of a repository. With no folder, its top. */
export interface Site {
  repository: string | null;
  folder?: string | null;
}

/** The project that is saved for a folder, or else for the nearest one above it in the repository. */
export async function projectOver(db: Db, { repository, folder }: Site): Promise<Project | undefined> {
  if (!repository) return undefined;
  const paths = upwardsFrom(folder).map((each) => fullPath(repository, each));
  const found = await selectProjects(db).where(inArray(projects.path, paths)).orderBy(desc(projects.path));
  return found.find((project) => topOf(project) === repository);
}

/** The path under which the folder's allowance and MCP servers are kept. */
export const projectPathOf = async (db: Db, site: Site): Promise<string | null> =>
  (await projectOver(db, site))?.path ?? site.repository;
