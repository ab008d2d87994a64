import { prompt } from '@/lib/core/prompt';
import { deliver } from '@/lib/supervisor/team/inbox';
import { upwardsFrom, wayFrom } from '@/lib/workspace/folder';
import type { Outcome, Turn } from './turn';

const GUIDE = /^(.+)\/(?:AGENTS|CLAUDE)\.md$/;
const IS_PART_OF_NAME = /[\p{L}\p{N}_-]/u;

export const guidedFoldersIn = (paths: string[]): string[] => [
  ...new Set(paths.flatMap((path) => GUIDE.exec(path)?.[1] ?? [])),
];

/** As a whole path, so that `lib` is not found in `library` or `zlib`. */
function mentions(text: string, folder: string): boolean {
  for (let at = text.indexOf(folder); at >= 0; at = text.indexOf(folder, at + 1)) {
    if (!IS_PART_OF_NAME.test(text.charAt(at - 1) + text.charAt(at + folder.length))) return true;
  }
  return false;
}

/** Gives an agent the instructions of each folder that a tool call names for the first time. */
export async function guidesFor({ team, run, agent, files }: Turn, input: unknown): Promise<Outcome> {
  const { path, command } = Object(input);
  const named = `${path ?? ''} ${command ?? ''}`;
  // Those on the way to the team's own folder are in the system prompt.
  const known = [...upwardsFrom(team.folder), ...(agent.entered ?? [])];
  const isNamed = (folder: string) =>
    [folder, wayFrom(team.folder, folder)].some((name) => mentions(named, name));
  const folders = run.guidedFolders?.filter((folder) => !known.includes(folder) && isNamed(folder)) ?? [];
  const found = await Promise.all(
    folders.map(async (folder) => (await files.instructionsFor(agent.commit, folder)).at(-1)),
  );
  return (state, agent) => {
    if (folders.length === 0) return;
    state.agents.edit(agent, { entered: [...(agent.entered ?? []), ...folders] });
    for (const guide of found) if (guide) deliver(state, agent, prompt('mail/guide', guide), 'never');
  };
}
