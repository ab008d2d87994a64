import path from 'node:path';
import { parse } from 'shell-quote';

interface Base {
  paths: string[];
  read(file: string): Promise<string | null>;
  scripts(dir: string): Promise<Record<string, string>>;
}

const WRAPPERS =
  /^(\w+=.*|!|\{|if|then|else|elif|do|while|until|env|cross-env|exec|command|time|timeout|nice|xargs|npx|bunx|c8|nyc|uv|poetry|pipenv|bundle|run|-.*|\d+[smh]?)$/s;
const SHELLS = /^(sh|bash|dash|zsh|source|\.)$/;
const INTERPRETERS = /^(node|tsx|ts-node|deno|bun|python[\d.]*|ruby|perl|php|lua|Rscript|java|go)$/;
const PACKAGE_MANAGERS = /^(npm|pnpm|yarn|bun|npm-run-all|run-s|run-p)$/;
/** Programs that look at a file: what they are given is the work, whatever it is called. */
const INSPECTORS = /^([ef]?grep|test|\[\[?|cat|wc|head|tail|jq|ls|stat)$/;
const COMPARERS = /^(diff|cmp)$/;
const LOADS_A_FILE = /^(-r|--require|--import|--loader|--experimental-loader|--env-file|--test-reporter)$/;
const TAKES_A_VALUE = /^(-W|-X|-o|-euo|-eo|--conditions|--input-type)$/;
const NAMES_SETTINGS = /^(-c|-f|--config|--file|--makefile|--rcfile|--require|--project)$/;
const EXPECTED = /(^|[/._-])(expected|expect|golden|fixtures?|baseline|want|reference)([/._-]|$)/i;
const CHECKER = /(^|[/._-])(check|verify|validate|tests?|assert|grade|referee|judge|lint|ci)/i;

/** Splits a line of shell into its simple commands. Where output goes is not an argument. */
function simpleCommands(script: string): string[][] {
  const lines = script.replaceAll('\\\n', ' ').split('\n');
  return lines.flatMap((line) => {
    const commands: string[][] = [[]];
    let isOutput = false;
    for (const token of words(line)) {
      if (typeof token === 'string' || 'pattern' in token) {
        if (!isOutput) commands.at(-1)?.push(typeof token === 'string' ? token : token.pattern);
        isOutput = false;
      } else if ('op' in token && token.op.startsWith('>')) isOutput = true;
      else if ('op' in token && token.op !== '<') commands.push([]);
    }
    return commands;
  });
}

function words(line: string) {
  try {
    // A script finds its neighbours by its own folder, and those are tried for every path anyway.
    const plain = line.replace(/\$\(dirname [^)]*\)/g, '.').replace(/"\$\(([^"()]*)\)"/g, '$($1)');
    return parse(plain, () => '.');
  } catch {
    return [];
  }
}

/**
 * Reads a referee's command, and the npm and shell scripts it calls, for the files that make up the
 * check (`executed`) and those that it only looks at (`subjects`). `lines` is all the shell that was read.
 */
export async function commandFiles(parts: { path: string; command: string }[], base: Base) {
  const executed = new Set<string>();
  const subjects = new Set<string>();
  const scriptNames = new Set<string>();
  const lines: string[] = [];
  const followed = new Set<string>();
  const existing = new Set(base.paths);

  async function follow(script: string, startDir: string, scriptDir = startDir): Promise<void> {
    if (followed.has(`${startDir}\0${script}`)) return;
    followed.add(`${startDir}\0${script}`);
    lines.push(script);
    let dir = startDir;
    const resolve = (word: string) => {
      const near = [dir, scriptDir].map((from) => path.join(from, word.replace(/^\/workspace\//, '')));
      return near.find((file) => existing.has(file)) ?? path.join(dir, word);
    };
    const commands = simpleCommands(script);
    // In `node main.js | diff - expected.txt` the verdict is diff's, and main.js is the work.
    const judgesOutput = commands.some((all) =>
      all.some((word) => /^(diff|cmp|grep|test|\[\[?)$/.test(word)),
    );

    async function execute(word: string, asShell: boolean) {
      const file = resolve(word);
      if (!existing.has(file) && !CHECKER.test(file)) return;
      if (judgesOutput && isPiped(script, word) && !CHECKER.test(file)) return;
      executed.add(file);
      const content = await base.read(file);
      if (content && (asShell || /^#!.*sh\b/.test(content))) await follow(content, dir, path.dirname(file));
    }

    for (const all of commands) {
      const start = all.findIndex((word) => !WRAPPERS.test(word));
      const [program = '', ...rest] = start < 0 ? [] : all.slice(start);
      const name = path.basename(program);
      const args = rest.flatMap((word) => (word.startsWith('--') ? word.split('=') : word));
      const operands = args.filter((word) => !word.startsWith('-'));
      const after = (flag: RegExp) => args.filter((_, index) => flag.test(args[index - 1] ?? ''));
      const isExpected = (word: string) => EXPECTED.test(word) && existing.has(resolve(word));
      const looksAt = INSPECTORS.test(name) || COMPARERS.test(name);

      for (const word of operands) {
        if (isExpected(word)) executed.add(resolve(word));
        else if (looksAt && !resolve(word).includes('/') && !COMPARERS.test(name))
          subjects.add(resolve(word));
      }
      if (name === 'cd') dir = path.join(dir, operands[0] ?? '.');
      if (looksAt || name === 'cd') continue;

      if (PACKAGE_MANAGERS.test(name)) {
        const packageDir = path.join(dir, after(/^(--prefix|-C|--dir|--cwd|-w|--workspace)$/)[0] ?? '.');
        const called = operands.map((word) => (word === 't' ? 'test' : word));
        for (const [key, body] of Object.entries(await base.scripts(packageDir))) {
          if (called.some((word) => [word, `pre${word}`, `post${word}`].includes(key))) {
            scriptNames.add(key);
            await follow(body, packageDir);
          }
        }
      }
      if (name === 'make') {
        const makefile = await base.read(resolve(after(/^-f$/)[0] ?? 'Makefile'));
        await follow(recipes(makefile ?? ''), dir);
      }
      if (SHELLS.test(name) || INTERPRETERS.test(name)) {
        for (const word of after(LOADS_A_FILE)) await execute(word, false);
        const [inline] = after(SHELLS.test(name) ? /^-\w*c$/ : /^(-c|-e|-p|--eval|--print)$/);
        const [module] = after(/^-m$/);
        const values = [...after(LOADS_A_FILE), ...after(TAKES_A_VALUE), 'run'];
        const scripts = operands.filter((word) => !values.includes(word));
        if (inline !== undefined) {
          if (SHELLS.test(name)) await follow(inline, dir);
        } else if (module) await execute(`${module.replaceAll('.', '/')}.py`, false);
        else if (!args.some((word) => /^(--check|-c|-n|-l)$/.test(word)) || args[0] === scripts[0]) {
          for (const word of args.includes('--test') ? scripts : scripts.slice(0, 1)) {
            await execute(existing.has(resolve(`${word}.js`)) ? `${word}.js` : word, SHELLS.test(name));
          }
        }
      } else {
        if (program.includes('/')) await execute(program, program.endsWith('.sh'));
        for (const word of after(NAMES_SETTINGS))
          if (existing.has(resolve(word))) executed.add(resolve(word));
      }
    }
  }

  for (const part of parts) await follow(part.command, path.join(part.path));
  return { executed, subjects, scripts: scriptNames, lines };
}

const isPiped = (script: string, word: string) =>
  script.split(/\n|&&|\|\||;/).some((part) => part.includes(word) && /\|[^|]|[^2]>[^&]|[$<]\(/.test(part));

const recipes = (makefile: string) =>
  Array.from(makefile.matchAll(/^\t[@-]*(.*)$/gm), ([, line]) => line).join('\n');
