import { eq, getTableColumns } from 'drizzle-orm';
import { notFound, rootMessageOf } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { type Project, projects } from '@/lib/db/schema/projects';

const { createdAt, ...columns } = getTableColumns(projects);
const select = (db: Db) => db.select(columns).from(projects);

export const allProjects = (db: Db): Promise<Project[]> => select(db).orderBy(createdAt);

export async function projectAt(db: Db, path: string | null): Promise<Project | undefined> {
  return path ? (await select(db).where(eq(projects.path, path)))[0] : undefined;
}

/** In a transaction, nobody else can change the project until it ends. */
export async function projectById(db: Db, id: string): Promise<Project> {
  const [project] = await select(db).where(eq(projects.id, id)).for('update');
  if (!project) throw notFound(`There is no project ${id}. Choose one from the Projects page.`);
  return project;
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
