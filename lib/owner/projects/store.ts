import { and, eq, sql } from 'drizzle-orm';
import { notFound, rootMessageOf } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { type Project, projects } from '@/lib/db/schema/projects';
import { teams } from '@/lib/db/schema/teams';
import { selectProjects as select } from '@/lib/supervisor/project';

export const allProjects = (db: Db): Promise<Project[]> => select(db).orderBy(projects.createdAt);

export async function projectAt(db: Db, path: string | null): Promise<Project | undefined> {
  return path ? (await select(db).where(eq(projects.path, path)))[0] : undefined;
}

/** In a transaction, nobody else can change the project until it ends. */
export async function projectById(db: Db, id: string): Promise<Project> {
  const [project] = await select(db).where(eq(projects.id, id)).for('update');
  if (!project) throw notFound(`There is no project ${id}. Choose one from the Projects page.`);
  return project;
}

/** Copied files never go through the database, so teams that could work on any machine are called home. */
export async function callTeamsHome(db: Db, repository: string): Promise<void> {
  await db
    .update(teams)
    .set({ staysHome: true, version: sql`${teams.version} + 1` })
    .where(and(eq(teams.repository, repository), eq(teams.travels, true), eq(teams.staysHome, false)));
}

export async function storeProject(db: Db, project: Project): Promise<void> {
  await db
    .insert(projects)
    .values(project)
    .onConflictDoUpdate({ target: projects.id, set: project })
    .catch((error) => {
      // The query's own error would quote the credentials.
      throw new Error(`Could not save the project: ${rootMessageOf(error)}`);
    });
}
