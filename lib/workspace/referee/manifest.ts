import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';

/** Files that mix the runner's settings with dependencies, which the work may rightly change. */
export interface Manifest {
  /** The referee's part of the file. */
  settings(content: string | null): unknown;
  /** The work's file with that part as in the base. */
  restore(base: string | null, work: string): string;
}

const RUNNER_KEYS = [
  ...['scripts', 'config', 'workspaces', 'packageManager', 'wireit'],
  ...['jest', 'vitest', 'mocha', 'ava', 'tap', 'nyc', 'c8', 'babel', 'eslintConfig'],
];

function parseObject(json: string | null): Record<string, unknown> | null {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json?.trim() ?? '{}'));
  } catch {
    return null;
  }
}

export const scriptsOf = (json: string | null): Record<string, string> =>
  z.record(z.string(), z.string()).catch({}).parse(parseObject(json)?.scripts);

const runnerKeys = (json: string | null) => {
  const fields = parseObject(json);
  return fields && Object.fromEntries(RUNNER_KEYS.map((key) => [key, fields[key]]));
};

const packageJson: Manifest = {
  settings: runnerKeys,
  restore(base, work) {
    const fields = parseObject(work);
    return fields ? JSON.stringify({ ...fields, ...runnerKeys(base) }, null, 2) : (base ?? '{}');
  },
};

/** Sections of an INI file, which starts each with a line in brackets. */
function iniFile(runnerSection: RegExp): Manifest {
  const sections = (content: string | null, wanted: boolean) =>
    (content ?? '')
      .split(/^(?=\[)/m)
      .filter((section) => runnerSection.test(section) === wanted)
      .map((section) => section.trimEnd());
  return {
    settings: (content) => sections(content, true),
    restore: (base, work) => [...sections(work, false), ...sections(base, true), ''].join('\n'),
  };
}

const MANIFESTS = new Map([
  ['package.json', packageJson],
  ['setup.cfg', iniFile(/^\[\s*(tool:pytest|coverage:|tox:|testenv)/)],
]);

export const manifestOf = (file: string): Manifest | undefined => MANIFESTS.get(path.basename(file));

/** Null when the work left the referee's part alone. */
export const restoreManifest = (manifest: Manifest, base: string | null, work: string): string | null =>
  isDeepStrictEqual(manifest.settings(base), manifest.settings(work)) ? null : manifest.restore(base, work);
