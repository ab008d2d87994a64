import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

export type Language = 'node' | 'python' | 'ruby' | 'rust' | 'go';

interface Habits {
  /** Folders, under the owner's home, that hold one folder for each version. */
  managers: string[];
  /** Files in which a repository pins its version. */
  pins: string[];
  /** The file, under the owner's home, that names their default version. */
  choice?: string;
  /** Its name to asdf, where that differs. */
  alias?: string;
}

/** One version's folder is enough, and holds none of the manager's settings or tokens. */
const LANGUAGES: Record<Language, Habits> = {
  node: {
    managers: ['.nvm/versions/node', '.volta/tools/image/node', '.nodenv/versions'],
    pins: ['.nvmrc', '.node-version'],
    choice: '.nvm/alias/default',
    alias: 'nodejs',
  },
  python: {
    managers: ['.pyenv/versions', '.local/share/uv/python'],
    pins: ['.python-version'],
    choice: '.pyenv/version',
  },
  ruby: { managers: ['.rbenv/versions', '.rubies'], pins: ['.ruby-version'], choice: '.rbenv/version' },
  rust: { managers: ['.rustup/toolchains'], pins: ['rust-toolchain.toml', 'rust-toolchain'] },
  go: { managers: ['sdk', '.goenv/versions'], pins: [], alias: 'golang' },
};

export function textOf(file: string): string {
  try {
    return readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
  } catch {
    return '';
  }
}

/** Version folders, newest first. */
export function versionsIn(dir: string): string[] {
  const names = existsSync(dir) ? readdirSync(dir) : [];
  return names
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => path.join(dir, name))
    .filter((folder) => existsSync(path.join(folder, 'bin')));
}

const VERSION = /\d+(\.\d+)*|stable|beta|nightly/;

/** The installed version that the first of these folders pins; failing that, the owner's default, or the newest. */
export function findToolchain(language: Language, folders: string[], home: string): string | null {
  const { managers, pins, choice, alias = language } = LANGUAGES[language];
  const installed = [
    ...managers,
    `.asdf/installs/${alias}`,
    `.local/share/mise/installs/${language}`,
  ].flatMap((dir) => versionsIn(path.join(home, dir)));
  const wishes = [
    ...folders.flatMap((dir) => [
      ...pins.map((name) => textOf(path.join(dir, name)).replace(/#.*/g, '')),
      new RegExp(`^(?:${language}|${alias}) +(\\S+)`, 'm').exec(
        textOf(path.join(dir, '.tool-versions')),
      )?.[1],
    ]),
    choice && textOf(path.join(home, choice)),
    'stable',
  ];
  for (const wish of wishes) {
    const [version] = VERSION.exec(wish ?? '') ?? [];
    const match =
      version &&
      installed.find((dir) => `${VERSION.exec(path.basename(dir))?.[0]}.`.startsWith(`${version}.`));
    if (match) return match;
  }
  return installed[0] ?? null;
}
