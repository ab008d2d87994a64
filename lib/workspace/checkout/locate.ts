import { lstat, readlink } from 'node:fs/promises';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { badInput, refused } from '@/lib/core/problem';
import { isInside } from '@/lib/workspace/disk';
import { submodulesOf } from '@/lib/workspace/store/submodules';
import type { Room } from './room';
import { startScript } from './run-script';
import { SURFACE } from './scripts';

const LINK_LIMIT = 40;
const PATH_LIMIT = 4096;

type Access = 'read' | 'edit' | 'create';

/** The host's file for an agent's path. The answer holds only while no command runs in the checkout. */
export async function locate(room: Room, given: string, access: Access): Promise<string> {
  if (given.includes('\0') || given.length > PATH_LIMIT) {
    throw badInput(`A path takes ${PATH_LIMIT} characters at most, and no NUL. Give a plain path.`);
  }
  const { folder } = room.environment;
  const fromTop = folder && !path.isAbsolute(given) ? `${folder}/${given}` : given;
  const file = await follow(room, fromTop, access);
  if (!room.isLayered) return file;
  const entry = await lstat(file).catch(() => null);
  if (entry && !entry.isCharacterDevice()) return file;
  // It may be one of set-up's shared files, which only the sandbox sees in place.
  const { stdout, ended } = startScript(room, SURFACE, [fromTop, access], {
    checkout: room.layered(room.checkout),
  });
  const [surfaced] = await Promise.all([text(stdout), ended]);
  return follow(room, surfaced || fromTop, access);
}

/** Follows a path as the sandbox would, link by link. */
async function follow(room: Room, given: string, access: Access): Promise<string> {
  const top = room.sandbox.pathOf(room.checkout);
  const mounts = access === 'read' ? [room.checkout, room.output] : [room.checkout];
  const onHost = (seen: string) => {
    const mount = mounts.find((candidate) => isInside(room.sandbox.pathOf(candidate), seen));
    return mount && path.join(mount.host, path.relative(room.sandbox.pathOf(mount), seen));
  };

  let seen = path.isAbsolute(given) ? '/' : top;
  const steps = given.split('/');
  for (let links = 0; steps.length > 0; ) {
    const next = path.join(seen, steps.shift() ?? '');
    const file = onHost(next);
    const target = file && (await readlink(file).catch(() => null));
    if (!target) seen = next;
    else if (++links > LINK_LIMIT) throw badInput(`${given} is a loop of symbolic links. Mend it with bash.`);
    else {
      if (path.isAbsolute(target)) seen = '/';
      steps.unshift(...target.split('/'));
    }
  }

  const file = onHost(seen);
  if (!file) throw refused(`${given} is outside your checkout. Use a path inside ${top}.`);
  if (access === 'read') return file;
  if (path.relative(top, seen).toLowerCase().split('/').includes('.git')) {
    throw refused(`${given} is inside .git, which only git may change. Use git through bash.`);
  }
  if ((await submodulesOf(room)).some((dir) => isInside(path.join(top, dir), seen))) {
    throw refused(`${given} is in a submodule, where changes are not saved. Report what it needs instead.`);
  }
  return file;
}
