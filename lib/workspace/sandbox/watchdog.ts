import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { log } from '@/lib/core/log';

export interface Allowance {
  memoryMb: number;
  processes: number;
}

export type Excess = 'memory' | 'processes';

interface Process {
  pid: number;
  parent: number;
  kilobytes: number;
}

const INTERVAL_MS = 250;
const watched = new Map<number, { allowance: Allowance; onExcess(excess: Excess): void }>();
let timer: NodeJS.Timeout | undefined;

/**
 * Measures a process and its descendants until the returned function is called. The kernel's own
 * limits would not do: rlimits are per process and spare root, and cgroups need an administrator.
 */
export function watch(pid: number, allowance: Allowance, onExcess: (excess: Excess) => void): () => void {
  watched.set(pid, { allowance, onExcess });
  timer ??= setInterval(inspect, INTERVAL_MS);
  return () => {
    watched.delete(pid);
    if (watched.size > 0) return;
    clearInterval(timer);
    timer = undefined;
  };
}

/** Gives a way to find a process with its descendants, as they are now. */
function families(): (pid: number) => Process[] {
  const children = new Map<number, Process[]>();
  const all = listProcesses();
  for (const entry of all) {
    if (!children.has(entry.parent)) children.set(entry.parent, []);
    children.get(entry.parent)?.push(entry);
  }
  return (pid) => {
    const family = new Set(all.filter((entry) => entry.pid === pid));
    for (const member of family) for (const child of children.get(member.pid) ?? []) family.add(child);
    return [...family];
  };
}

export const familyOf = (pid: number): number[] => families()(pid).map((member) => member.pid);

function inspect(): void {
  const find = families();
  for (const [pid, { allowance, onExcess }] of watched) {
    const family = find(pid);
    const kilobytes = family.reduce((sum, member) => sum + member.kilobytes, 0);
    if (family.length > allowance.processes) onExcess('processes');
    else if (kilobytes > allowance.memoryMb * 1024) onExcess('memory');
  }
}

function listProcesses(): Process[] {
  try {
    if (process.platform === 'linux') return readdirSync('/proc').flatMap(readStatus);
    const table = execFileSync('/bin/ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' });
    return Array.from(table.matchAll(/(\d+) +(\d+) +(\d+)/g), ([, pid, parent, kilobytes]) => ({
      pid: Number(pid),
      parent: Number(parent),
      kilobytes: Number(kilobytes),
    }));
  } catch (error) {
    log.warn({ err: error }, 'Could not measure running commands');
    return [];
  }
}

function readStatus(name: string): Process[] {
  if (!/^\d+$/.test(name)) return [];
  try {
    const status = readFileSync(`/proc/${name}/status`, 'latin1');
    const field = (key: string) => Number(new RegExp(`^${key}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);
    // Mapped files are left out, since the kernel can drop them at will.
    const kilobytes = field('RssAnon') + field('RssShmem') + field('VmSwap');
    return [{ pid: Number(name), parent: field('PPid'), kilobytes }];
  } catch {
    // It ended meanwhile.
    return [];
  }
}
