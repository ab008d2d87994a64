// Builds the command into dist/ and the dashboard into .next/. With --dist, only the command.
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { packBlankDatabase } from './blank-database.mjs';
import { BUILD_STAMP, root, run, sourceDigest } from './project.mjs';

/** Node would spend half a second of each start finding their hundreds of small files. */
const INLINED = ['@anthropic-ai/sdk', 'drizzle-orm', 'execa', 'html-to-text', 'htmlparser2'];
/** Some of what they depend on is CommonJS. */
const BANNER = `#!/usr/bin/env node
import { createRequire as makeRequire } from 'node:module';
const require = makeRequire(import.meta.url);`;

const { dependencies } = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));
const digest = sourceDigest();
const isWhole = !process.argv.includes('--dist');

const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: { headcount: 'lib/cli/main.ts' },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  banner: { js: BANNER },
  bundle: true,
  // Keeps each dynamic import lazy, so that a query never loads the engine.
  splitting: true,
  external: Object.keys(dependencies).filter((name) => !INLINED.includes(name)),
  platform: 'node',
  format: 'esm',
  target: 'node20',
  metafile: true,
  logLevel: 'warning',
}).catch(() => process.exit(1));
chmodSync(path.join(root, 'dist/headcount.js'), 0o755);

const blankDatabase = path.join(root, 'dist/blank-database.tgz');
if (isWhole || !existsSync(blankDatabase)) await packBlankDatabase(blankDatabase);

if (isWhole) {
  for (const name of readdirSync(path.join(root, 'dist/chunks'))) {
    if (!metafile.outputs[`dist/chunks/${name}`]) rmSync(path.join(root, 'dist/chunks', name));
  }
  run(process.execPath, ['node_modules/next/dist/bin/next', 'build'], {
    NODE_ENV: 'production',
    NEXT_TELEMETRY_DISABLED: '1',
  });
  writeFileSync(BUILD_STAMP, digest);
}
