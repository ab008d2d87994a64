import path from 'node:path';
import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { newId } from '@/lib/core/id';
import { badInput, notFound } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { projects } from '@/lib/db/schema/projects';
import { action, query } from '@/lib/owner/command';
import { globs, id, nothing, required, text } from '@/lib/owner/fields';
import type { ProjectView } from '@/lib/owner/views';
import { inspectRepository } from '@/lib/workspace/repository';
import type { Repository } from '@/lib/workspace/types';

export async function listProjects(db: Db): Promise<ProjectView[]> {
  const rows = await db.select().from(projects).orderBy(projects.createdAt);
  return rows.map(({ createdAt: _, deploy: __, ...project }) => project);
}

export const noSuchProject = (id: string) =>
  notFound(`There is no project ${id}. Choose one from the Projects page.`);

/** The server's own working folder means nothing to whoever typed the path. */
export function openRepository(dir: string): Promise<Repository> {
  if (!path.isAbsolute(dir) || dir.includes('\0'))
    throw badInput(`"${dir}" is not a full path. Give one that starts with "/".`);
  return inspectRepository(dir);
}

export const projectCommands = {
  projects: query({
    about: 'The saved projects.',
    input: nothing,
    run: ({ db }) => listProjects(db),
  }),

  saveProject: action({
    about: 'Adds a project or, given an id, changes one.',
    input: z.object({
      id: id.optional(),
      name: text('name').optional(),
      path: required('repository path', 'give the folder of a git repository'),
      setup: text('set-up command').default(''),
      referee: text('referee').default(''),
      protect: globs.default([]),
    }),
    run: async ({ db }, { id, name, setup, referee, protect, ...input }) => {
      const repository = await openRepository(input.path.trim());
      const known = await listProjects(db);
      if (id && !known.some((project) => project.id === id)) throw noSuchProject(id);
      const twin = known.find((project) => project.path === repository.path && project.id !== id);
      if (twin)
        throw badInput(`${repository.path} is already the project "${twin.name}". Edit that one instead.`);

      const project = {
        id: id ?? newId('project'),
        name: name?.trim() || path.basename(repository.path),
        path: repository.path,
        setup: setup.trim() || null,
        referee: referee.trim() || null,
        protect,
      };
      await db.insert(projects).values(project).onConflictDoUpdate({ target: projects.id, set: project });
      return project;
    },
  }),

  removeProject: action({
    about: 'Forgets a project. Its repository and runs are untouched.',
    input: z.object({ id }),
    run: async ({ db }, { id }) => {
      const removed = await db.delete(projects).where(eq(projects.id, id)).returning();
      if (removed.length === 0) throw noSuchProject(id);
      return listProjects(db);
    },
  }),
};
