import path from 'node:path';
import { scriptsOf } from '@/lib/workspace/package-json';
import type { Trees } from '@/lib/workspace/store/trees';
import { commandFiles } from './checks/command-files';

/** Programs that run a file which their command does not name. */
const IMPLIED: [program: RegExp, file: RegExp][] = [
  [/\bmake\b/, /(^|\/)(GNUm|m|M)akefile$|\.mk$/],
  [/\bjust\b/, /(^|\/)\.?justfile$/i],
  [
    /\b(docker|podman|flyctl|fly)\b/,
    /(^|\/)(Dockerfile[^/]*|Containerfile|(docker-)?compose[^/]*\.ya?ml|fly\.toml)$/,
  ],
  [/\b(npm|pnpm|yarn|bun)\b/, /(^|\/)\.(npmrc|yarnrc.*|pnpmfile\.cjs)$/],
];
const RUN_ON_INSTALL = /^((pre|post)?(install|pack|publish)|prepare|prepublishOnly)$/;

interface Change {
  from: string;
  commit: string;
  files: { path: string }[];
}

/** The files of a change that a command will run, as far as reading it and its scripts can tell. */
export async function scriptsChanged(
  trees: Trees,
  command: string,
  folder: string,
  change: Change,
): Promise<string[]> {
  const { from, commit, files } = change;
  const read = (file: string) => trees.read(commit, file);
  const scriptsAt = async (at: string, file: string) => scriptsOf(await trees.read(at, file));
  const { executed, scripts, lines } = await commandFiles([{ path: folder, command }], {
    paths: await trees.list(commit),
    read,
    scripts: (dir) => scriptsAt(commit, path.join(dir, 'package.json')),
  });
  const all = lines.join('\n');

  async function isRun(file: string): Promise<boolean> {
    if (executed.has(file) || IMPLIED.some(([program, name]) => program.test(all) && name.test(file)))
      return true;
    if (path.basename(file) !== 'package.json' || !/\b(npm|pnpm|yarn|bun)\b/.test(all)) return false;
    const [was, is] = await Promise.all([scriptsAt(from, file), scriptsAt(commit, file)]);
    return Object.keys(is).some(
      (name) => was[name] !== is[name] && (scripts.has(name) || RUN_ON_INSTALL.test(name)),
    );
  }
  const found: string[] = [];
  for (const file of files) if (await isRun(file.path)) found.push(file.path);
  return found;
}
