import { git, writeFiles } from '../support/repository';

export function commit(dir: string, files: Record<string, string>): string {
  writeFiles(dir, files);
  git(dir, 'add', '--', ...Object.keys(files));
  git(dir, 'commit', '--message', 'By the owner');
  return git(dir, 'rev-parse', 'HEAD');
}
