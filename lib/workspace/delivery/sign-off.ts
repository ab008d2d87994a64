import path from 'node:path';
import { badInput, refused } from '@/lib/core/problem';
import { storable } from '@/lib/core/text';
import { IDENTITY } from '@/lib/workspace/git';
import type { Store } from '@/lib/workspace/store/store';
import { runAsOwner } from './as-owner';

/** Long enough to type a passphrase or touch a key. */
const MINUTES = 2;
const HEADCOUNT = `${IDENTITY.GIT_AUTHOR_NAME} <${IDENTITY.GIT_AUTHOR_EMAIL}>`;

export interface Draft {
  tree: string;
  parents: string[];
  message: string;
}

/**
 * Makes a commit as the owner's git would in `dir`, with their name and signature, but writes it in the store.
 * Where git cannot tell who they are, the commit is Headcount's, and `note` says so.
 */
export async function signOff(store: Store, dir: string, { tree, parents, message }: Draft) {
  const signal = new AbortController().signal;
  const theirGit = (args: string[], more: { env?: Record<string, string>; input?: string } = {}) =>
    runAsOwner('git', args, { cwd: dir, minutes: MINUTES, signal, ...more });
  const isSet = async (key: string) => (await theirGit(['config', '--type=bool', key])).output === 'true';
  const [author, committer, signs, input] = await Promise.all([
    theirGit(['var', 'GIT_AUTHOR_IDENT']),
    theirGit(['var', 'GIT_COMMITTER_IDENT']),
    isSet('commit.gpgSign'),
    withTrailer(store, message),
  ]);

  const isKnown = author.passed && committer.passed;
  const cure = `Set user.name and user.email with \`git config\` in ${dir}`;
  if (!isKnown && (await isSet('user.useConfigOnly')))
    throw refused(`Git does not know who you are, and user.useConfigOnly forbids a guess. ${cure}.`);

  const settings = ['-c', 'i18n.commitEncoding=UTF-8', '-c', 'core.fsync=committed'];
  const args = [
    'commit-tree',
    ...(signs ? ['-S'] : []),
    ...parents.flatMap((parent) => ['-p', parent]),
    tree,
  ];
  const env = { GIT_OBJECT_DIRECTORY: path.join(store.dir, 'objects'), ...(!isKnown && IDENTITY) };
  const { passed, output } = await theirGit([...settings, ...args], { env, input });
  const [commit] = (passed && output.match(/^[0-9a-f]{40}$/m)) || [];
  if (!commit) {
    const failure = signs ? 'sign the commit, as your commit.gpgSign asks' : 'make the commit';
    throw refused(`Git could not ${failure}. Mend it and try again:\n${output}`);
  }
  const note = `The commit is in Headcount’s name, since git does not know yours. ${cure} for the next one.`;
  return { commit, ...(!isKnown && { note }) };
}

async function withTrailer(store: Store, message: string): Promise<string> {
  const tidy = await store.git(['stripspace'], { input: storable(message) });
  if (!tidy) throw badInput('The commit message is empty. Write one.');
  const trailer = ['--if-exists=addIfDifferent', `--trailer=Co-authored-by: ${HEADCOUNT}`];
  // Else closing lines that start with # would be taken for comments, and follow the trailer.
  const args = ['-c', 'core.commentChar=\x01', 'interpret-trailers', '--no-divider', ...trailer];
  return `${await store.git(args, { input: `${tidy}\n` })}\n`;
}
