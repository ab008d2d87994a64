import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { isInside } from '@/lib/workspace/disk';

export const NODE = realpathSync(process.execPath);

const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'];

/** Where people keep projects and settings among the system's programs. */
export const NOT_PROGRAMS = [
  '/usr/src',
  '/usr/etc',
  '/usr/local/src',
  '/usr/local/etc',
  '/usr/local/var',
  '/opt/homebrew/var',
];

/** /etc goes in by name, because for root all of it is readable. */
const HARMLESS_IN_ETC =
  /^(alternatives|ld\.so\.cache|localtime|fonts|protocols|services|os-release|mime\.types|java.*)$/;
const CERTIFICATES = [
  '/etc/ssl/certs',
  '/etc/ssl/cert.pem',
  '/etc/ca-certificates/extracted',
  '/etc/pki/tls/certs',
  '/etc/pki/ca-trust/extracted',
];

/** Not all of its folder, since settings.xml can hold passwords. */
const MAVEN = ['/etc/maven/m2.conf', '/etc/maven/logging'];

const NODE_TOOLS = ['npm', 'npx', 'corepack', 'pnpm', 'pnpx', 'yarn'];

export const SYSTEM_PATH = [
  ...(process.platform === 'darwin' ? ['/opt/homebrew/bin'] : []),
  '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/usr/local/go/bin',
].join(':');

export const readOnly = (from: string, to = from): string[] => ['--ro-bind', from, to];

const linkOrMount = (file: string): string[] =>
  lstatSync(file).isSymbolicLink() ? ['--symlink', readlinkSync(file), file] : readOnly(file);

export const isSystemPath = (file: string): boolean =>
  [...SYSTEM, '/opt/homebrew'].some((dir) => isInside(dir, file));

export const programMounts = (): string[] => SYSTEM.filter(existsSync).flatMap(linkOrMount);

export function settingMounts(): string[] {
  const settings = readdirSync('/etc').filter((name) => HARMLESS_IN_ETC.test(name));
  return [...settings.map((name) => `/etc/${name}`), ...CERTIFICATES, ...MAVEN]
    .filter(existsSync)
    .flatMap((file) => readOnly(file));
}

/** Piece by piece, because the folder above Node's `bin` may be the owner's home itself. */
export function nodeParts(node: string): string[] {
  const prefix = path.resolve(node, '../..');
  const folders = ['include/node', ...NODE_TOOLS.map((tool) => `lib/node_modules/${tool}`)];
  // Builds from conda and Homebrew link against libraries beside them.
  const lib = path.join(prefix, 'lib');
  const libraries = existsSync(lib) ? readdirSync(lib).filter((name) => /\.(so\.\d+|dylib)$/.test(name)) : [];
  return [
    node,
    ...folders.map((dir) => path.join(prefix, dir)),
    ...libraries.map((name) => `${lib}/${name}`),
  ].filter(existsSync);
}

export function nodeMounts(node: string): string[] {
  if (isSystemPath(node)) return [];
  const tools = NODE_TOOLS.map((tool) => path.resolve(node, '..', tool)).filter(existsSync);
  return [
    ...nodeParts(node).flatMap((file) => readOnly(realpathSync(file), file)),
    ...tools.flatMap(linkOrMount),
  ];
}
