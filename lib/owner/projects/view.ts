import type { Project } from '@/lib/db/schema/projects';
import { topOf } from '@/lib/workspace/folder';
import type { Environment } from '@/lib/workspace/types';

/** A project as `saveProject` takes it, but for its credentials, of which only the names are shown. */
export interface ProjectView
  extends Omit<Project, 'environment' | 'firstCommit'>,
    Omit<Required<Environment>, 'credentials' | 'folder'> {
  credentialNames: string[];
}

export function projectView({
  environment: { credentials, ...shown },
  firstCommit: _,
  ...project
}: Project): ProjectView {
  return {
    ...project,
    repository: topOf(project),
    copy: [],
    ...shown,
    credentialNames: Object.keys(credentials),
  };
}
