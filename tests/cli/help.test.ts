import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { execa } from 'execa';
import { parse } from 'shell-quote';
import { expect, test } from 'vitest';
import { EXAMPLES } from '@/lib/cli/examples';
import { program } from '@/lib/cli/program';
import { packagePath } from '@/lib/core/package-path';
import { HEADCOUNT } from '../support/installation';

const listed = (command: typeof program) =>
  command
    .createHelp()
    .visibleCommands(command)
    .filter((each) => each.name() !== 'help');

test('--help shows examples, and each uses commands and options that exist', async () => {
  expect((await execa(HEADCOUNT, ['run', '--help'])).stdout).toContain('Examples:\n  headcount run "');

  for (const example of Object.values(EXAMPLES)
    .flat()
    .filter((each) => !each.startsWith('help'))) {
    const words = parse(example).filter((word) => typeof word === 'string');
    const top = program.commands.find((each) => each.name() === words[0]);
    const command = top?.commands.find((each) => each.name() === words[1]) ?? top;
    expect(command, example).toBeDefined();
    const flags = command!.options.map(({ long }) => long);
    expect(
      words.filter((word) => word.startsWith('--') && !flags.includes(word)),
      example,
    ).toEqual([]);
  }
});

test('a command starts without loading any heavy library', async () => {
  const { metafile } = await build({
    entryPoints: [packagePath('lib/cli/main.ts')],
    absWorkingDir: packagePath(),
    outdir: 'unwritten',
    write: false,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    metafile: true,
  });
  const loaded = new Set(['lib/cli/main.ts']);
  for (const file of loaded) {
    for (const { path, kind } of metafile.inputs[file]?.imports ?? [])
      if (kind === 'import-statement') loaded.add(path);
  }
  const libraries = [...loaded].filter((path) => !metafile.inputs[path] && !path.startsWith('node:'));
  expect(libraries.sort()).toEqual(['commander', 'env-paths']);
});

test('the manual lists every command', () => {
  const manual = readFileSync(packagePath('docs', 'cli.md'), 'utf8');
  const names = listed(program).flatMap((top) => [
    top.name(),
    ...listed(top).map((sub) => `${top.name()} ${sub.name()}`),
  ]);
  expect(names.filter((name) => !new RegExp(`\`${name}[\` ]`).test(manual))).toEqual([]);
});
