import { mkdtemp, rm, symlink } from 'node:fs/promises';
import path from 'node:path';

const MAX_SOCKET_PATH_BYTES = 100;

/** A socket's path must be short, so a long one is reached through a passing link. */
export async function viaShortPath<T>(socket: string, use: (socket: string) => Promise<T>): Promise<T> {
  if (Buffer.byteLength(socket) <= MAX_SOCKET_PATH_BYTES) return use(socket);
  const folder = await mkdtemp('/tmp/headcount-');
  try {
    await symlink(path.dirname(socket), path.join(folder, 'to'));
    return await use(path.join(folder, 'to', path.basename(socket)));
  } finally {
    await rm(folder, { recursive: true });
  }
}
