import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** Runs git as an owner with an identity and no other settings. */
export const git = (dir: string, ...args: string[]): string =>
  execFileSync('git', ['-c', 'user.name=Owner', '-c', 'user.email=owner@example.com', ...args], {
    cwd: dir,
    encoding: 'utf8',
    stdio: 'pipe',
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', NODE_ENV: 'test' },
  }).trim();

export function writeFiles(dir: string, files: Record<string, string>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    writeFileSync(path.join(dir, name), content);
  }
}

/** A temporary repository with one commit. */
export function makeRepository(files: Record<string, string>, { branch = 'main' } = {}): string {
  const dir = realpathSync(mkdtempSync(path.join(tmpdir(), 'headcount-repository-')));
  git(dir, 'init', '--initial-branch', branch);
  writeFiles(dir, files);
  git(dir, 'add', '--all', '--force');
  git(dir, 'commit', '--allow-empty', '--message', 'Start');
  return dir;
}
