import type { Mount } from './confinement';

/** One way to lay a mount over its shared folder. */
export interface Overlays {
  /** A program that runs before bubblewrap, which is given as its last arguments. */
  before(mounts: Mount[]): string[];
  arguments(mount: Mount): string[];
}

const bind = ({ host, inside, writable }: Mount) => [writable ? '--bind' : '--ro-bind', host, inside];

/** Bubblewrap 0.11 and later. */
export const BUILT_IN: Overlays = {
  before: () => [],
  arguments(mount) {
    const { host, inside, writable, over } = mount;
    if (!over) return bind(mount);
    const top = writable ? ['--overlay', host, over.work] : ['--overlay-src', host, '--ro-overlay'];
    return [...over.shared.toReversed().flatMap((folder) => ['--overlay-src', folder]), ...top, inside];
  },
};

/**
 * Takes an own and a scratch folder and two shared ones, of which the last may be empty, for each overlay.
 * Then `--` and a program. The folders go by descriptor, because a mount option cannot hold every path.
 */
const MOUNT_AND_RUN = `
while [ "$1" != -- ]; do
  /bin/mount --no-mtab --no-canonicalize -t overlay overlay "$1" \\
    -o userxattr,upperdir=/proc/self/fd/5,workdir=/proc/self/fd/6,lowerdir=/proc/self/fd/7\${4:+:/proc/self/fd/8} \\
    5<"$1" 6<"$2" 7<"$3" 8<"\${4:-/dev/null}" || exit
  shift 4
done
shift
exec "$@"
`;

const OWN_NAMESPACES = ['/usr/bin/unshare', '--user', '--map-root-user', '--mount'];

/**
 * For older ones: each overlay is mounted on its own folder, in namespaces that end with the job. The
 * job runs in a user namespace nested in that one, so it has no power over these mounts.
 */
export const MOUNTED_FIRST: Overlays = {
  before(mounts) {
    const folders = mounts.flatMap(({ host, over }) =>
      over ? [host, over.work, ...over.shared, ''].slice(0, 4) : [],
    );
    if (folders.length === 0) return [];
    return [...OWN_NAMESPACES, '/bin/sh', '-c', MOUNT_AND_RUN, 'overlay', ...folders, '--'];
  },
  arguments: bind,
};
