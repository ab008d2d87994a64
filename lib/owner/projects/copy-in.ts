import path from 'node:path';
import { badInput } from '@/lib/core/problem';
import type { Context } from '@/lib/owner/context';
import { projectOver } from '@/lib/supervisor/project';
import type { Card } from '@/lib/supervisor/state/records';
import { fullPath, wayFrom } from '@/lib/workspace/folder';
import { projectEdit } from './edit';

/** The edit that has a held run's project copy in the ignored files which its card names. */
export async function editToCopyIn(context: Context, { detail, runId, status }: Card) {
  const team = await context.changes.read(runId, (state) => state.team);
  const files = detail.kind === 'retry' && status === 'open' ? detail.ignoredFiles : undefined;
  if (!files || !team.repository)
    throw badInput('Only an open card that names ignored files can copy them in.');
  const project = await projectOver(context.db, team);
  if (!project) return projectEdit.parse({ path: fullPath(team.repository, team.folder), copy: files });
  const added = files.map((file) => path.join(wayFrom(project.folder, team.folder), file));
  return projectEdit.parse({ id: project.id, copy: [...(project.environment.copy ?? []), ...added] });
}
