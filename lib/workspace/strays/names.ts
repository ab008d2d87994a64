import path from 'node:path';
import picomatch from 'picomatch';
import { foldersOf } from '@/lib/workspace/names';

// What a file's name says of it.

const matching = (...globs: string[]) => picomatch(globs, { dot: true, nocase: true });

export const isDependencies = matching(
  '**/{node_modules,bower_components,jspm_packages,.pnpm-store,.venv,site-packages,.tox,.nox,.terraform,Pods}',
  '**/vendor/{bundle,composer}',
);

const isToolsOwn = matching(
  '**/{__pycache__,target,coverage,htmlcov,venv,.eggs,*.egg-info,.hypothesis,.nyc_output,.gradle,.dart_tool}',
  '**/{.next,.nuxt,.svelte-kit,.turbo,.vite,.angular,.ccache,.stack-work,CMakeFiles,.cache,.*[-_]cache}',
  '**/{.coverage,.eslintcache,.DS_Store,*.pyc,*.tsbuildinfo}',
);

/** A tool makes it again when it is missing. */
export const isCache = (name: string): boolean => isDependencies(name) || isToolsOwn(name);

export const looksBuilt = matching(
  '**/{dist,build,_build,_site,bin,obj,test-results,playwright-report}/**',
  '**/*.{o,a,d,so,dylib,dll,exe,out,class,jar,wasm,map,log,lock,tmp,pid}',
  '**/out/**/*.{js,mjs,cjs,css,d.ts}',
  '**/{package-lock.json,coverage.xml,junit.xml,lcov.info}',
);

export const isDocument = matching('**/*.{md,rst,pdf,csv,tsv,docx,xlsx,pptx,odt,ods,ipynb}');

const isSample = matching('*.{example,sample,template,tmpl,tpl,dist,defaults,schema}{,.*}');
const SECRET_FILES = Object.entries({
  'an environment file': matching('.env', '.env.*'),
  'a key file': matching('id_{rsa,dsa,ecdsa,ed25519}{,_sk}', '*.{key,p8,p12,pfx,ppk,jks,keystore}'),
  'a file of passwords': matching('{.,_}netrc', '.{pgpass,git-credentials,htpasswd}'),
});

/** What kind of secret a file of this name holds, if it is known to hold one. */
export function secretByName(file: string): string | undefined {
  const name = path.basename(file);
  return isSample(name) ? undefined : SECRET_FILES.find(([, matches]) => matches(name))?.[0];
}

const FEW = 5;

/** Names each file, but gives more than a few under one top folder as the folder that they share. */
export function fold(files: string[]): string[] {
  const counts = new Map<string, number>();
  const tops = files.map((file) => foldersOf(file)[0]);
  for (const top of tops) if (top) counts.set(top, (counts.get(top) ?? 0) + 1);
  const shared = new Map<string, string[]>();
  for (const [at, file] of files.entries()) {
    const top = tops[at];
    if (!top || (counts.get(top) ?? 0) <= FEW) continue;
    const folders = foldersOf(file);
    shared.set(top, shared.get(top)?.filter((folder) => folders.includes(folder)) ?? folders);
  }
  const names = files.map(
    (file, at) =>
      shared
        .get(tops[at] ?? '')
        ?.at(-1)
        ?.concat('/') ?? file,
  );
  return [...new Set(names)];
}
