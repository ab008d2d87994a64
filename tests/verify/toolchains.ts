import { homedir } from 'node:os';
import path from 'node:path';
import { packagePath } from '@/lib/core/package-path';
import { findToolchain } from '@/lib/workspace/toolchains';
import type { Environment } from '@/lib/workspace/types';

const modules = packagePath('node_modules');

/** Links what a test file imports. The links lead into the toolchain, and the folder round them is writable. */
const withPackages: Environment = {
  setup: `mkdir -p node_modules/.bin && for name in vitest jest mocha; do
    ln -s '${modules}'/$name node_modules/$name && ln -s '${modules}'/.bin/$name node_modules/.bin/$name
  done`,
  toolchains: [modules, path.join(modules, '.bin')],
};

/** Debian's packages are among the system's programs, which every sandbox has. */
const system: Environment = { setup: null };
const rustup = findToolchain('rust', [packagePath()], homedir());

/** An environment in which each runner works with no network. */
export const ENVIRONMENTS = {
  vitest: withPackages,
  jest: withPackages,
  mocha: withPackages,
  node: system,
  pytest: system,
  unittest: system,
  make: system,
  go: system,
  cargo: { setup: null, toolchains: rustup ? [rustup] : [] },
} satisfies Record<string, Environment>;
