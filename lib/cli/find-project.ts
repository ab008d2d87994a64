import path from 'node:path';
import { badInput, notFound } from '@/lib/core/problem';
import type { ProjectView } from '@/lib/owner/views';
import { call } from './client';

/** By its id, name, URL or folder. */
export async function findProject(typed: string): Promise<ProjectView> {
  const [project, twin] = (await call('projects', {})).filter(
    ({ id, name, url, path: folder }) => [id, name, url].includes(typed) || folder === path.resolve(typed),
  );
  if (!project) throw notFound(`There is no project "${typed}". See \`headcount projects\`.`);
  if (twin) throw badInput(`"${typed}" names two projects. Give its id, from \`headcount projects\`.`);
  return project;
}
