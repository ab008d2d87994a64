// `fallocate` takes any amount of disk in an instant, which no watching could stop. Under this seccomp filter
// it answers as on a file system that lacks it, and programs write their files instead.

const SYSTEM_CALLS: Record<string, [architecture: number, fallocate: number]> = {
  x64: [0xc000003e, 285],
  arm64: [0xc00000b7, 47],
};

const [LOAD, SKIP_UNLESS_EQUAL, RETURN] = [0x20, 0x15, 0x06];
const [CALL, ARCHITECTURE] = [0, 4];
const [ALLOW, NOT_SUPPORTED] = [0x7fff0000, 0x00050000 | 95];

export function noReserving(): Buffer {
  const [architecture, fallocate] = SYSTEM_CALLS[process.arch] ?? [0, 0];
  const program = [
    [LOAD, ARCHITECTURE, 0],
    [SKIP_UNLESS_EQUAL, architecture, 3],
    [LOAD, CALL, 0],
    [SKIP_UNLESS_EQUAL, fallocate, 1],
    [RETURN, NOT_SUPPORTED, 0],
    [RETURN, ALLOW, 0],
  ] as const;
  const words = program.flatMap(([code, value, skipped]) => [code | (skipped << 24), value]);
  return Buffer.from(Uint32Array.from(words).buffer);
}
