import type { GitOptions } from './git';

/** For each path its text, or null when there is no such file. */
export type Contents = (string | null)[];

/** Reads files of a commit with one git process. Null when the repository lacks the commit. */
export async function readFiles(
  git: (args: string[], options: GitOptions) => Promise<string>,
  commit: string,
  paths: string[],
): Promise<Contents | null> {
  const input = ['', ...paths].map((path) => `${commit}:${path.replace(/[\n\0]|^\.+\//g, '?')}\n`).join('');
  // No file can hold its own commit's name, so that marks each answer.
  const output = await git(['cat-file', `--batch=${commit} %(objecttype)`], { input });
  const [, root, ...answers] = output.split(new RegExp(`(?:^|\n)${commit}`));
  if (!root?.startsWith(' tree')) return null;
  return answers.map((answer) => /^ blob\n(.*)$/s.exec(answer)?.[1] ?? null);
}
