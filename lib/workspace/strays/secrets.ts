import path from 'node:path';
import { isProblem } from '@/lib/core/problem';
import { findCopies, readCopies } from '@/lib/workspace/copies';
import type { Environment } from '@/lib/workspace/types';

/** A secret in a file. `text` must go no further than the search. */
export interface Hit {
  what: string;
  index: number;
  text: string;
}

export type Scan = (file: string, content: string) => Hit[];

/** As much of secretlint's interface for rules as these use. */
interface Rule {
  meta: { id: string };
  create(context: object, options: object): { file(source: object): void };
}

const LABELS: Record<string, string> = {
  aws: 'an AWS key',
  gcp: 'a Google Cloud key',
  npm: 'an npm token',
  github: 'a GitHub token',
  openai: 'an OpenAI key',
  anthropic: 'an Anthropic key',
  privatekey: 'a private key',
  basicauth: 'a password in an address',
  'database-connection-string': 'a database password',
};

/** A password for these hosts opens nothing of the owner's. */
const NOBODYS_HOST = /@(localhost|127\.0\.0\.1|([\w-]+\.)*example\.(com|org|net))(?![\w.-])/;

/** Runs the rules without secretlint's core, whose profiler keeps a record of every file for the life of the process. */
async function knownFormats(): Promise<Scan> {
  const { rules } = await import('@secretlint/secretlint-rule-preset-recommend');
  // This one would let a comment in the work switch the search off.
  const scanners = (rules as Rule[]).filter(({ meta }) => !meta.id.endsWith('filter-comments'));
  return (filePath, content) => {
    const hits: Hit[] = [];
    // Given .p12, a rule would open that path on this machine.
    const source = { filePath, content, ext: path.extname(filePath).replace('.p12', '') };
    for (const rule of scanners) {
      const name = rule.meta.id.replace('@secretlint/secretlint-rule-', '');
      const report = ({ range }: { range: [number, number] }) =>
        hits.push({
          what: LABELS[name] ?? `a ${name} token`,
          index: range[0],
          text: content.slice(...range),
        });
      rule.create({ report, createTranslator: () => () => '' }, {}).file(source);
    }
    return hits.filter(({ text }) => !NOBODYS_HOST.test(text));
  };
}

const SHORTEST = 8;
const LONGEST_SETTINGS = 100_000;
const SETTING = /^\W{0,40}(?:export )?([\w.:/@-]{1,200}?)["']?[ \t]*[=:][ \t]*(?:"(.*?)"|'(.*?)'|(\S+))/gm;
const SECRET_NAME = /key|secret|token|pass|pwd|credential|auth|salt|dsn|webhook/i;
const HAS_PASSWORD = /:\/\/[^/\s:]*:[^/\s@]+@/;

/** A copied file's whole text, and those of its settings that look private. */
function privateParts(content: string): string[] {
  const settings = content.length > LONGEST_SETTINGS ? [] : [...content.matchAll(SETTING)];
  const values = settings.flatMap(([, name = '', ...forms]) => {
    const value = forms.find(Boolean) ?? '';
    // A plain word, such as "password", would be found everywhere.
    const isPrivate = SECRET_NAME.test(name) ? !/^[a-z]{0,15}$/.test(value) : HAS_PASSWORD.test(value);
    return isPrivate ? [value] : [];
  });
  return [content.trim(), ...values].filter((part) => part.length >= SHORTEST);
}

async function pastedCopies(environment: Environment): Promise<Scan> {
  // A file that cannot be copied holds the run at its next checkout, where the cause is given.
  const copies = await findCopies(environment)
    .then(readCopies)
    .catch((error) => (isProblem(error) ? [] : Promise.reject(error)));
  const parts = copies.flatMap(({ path, content }) =>
    privateParts(content.toString('latin1')).map((text) => ({ what: `text from your ${path}`, text })),
  );
  return (_, content) =>
    parts.map((part) => ({ ...part, index: content.indexOf(part.text) })).filter(({ index }) => index >= 0);
}

export async function secretScanner(environment: Environment): Promise<Scan> {
  const scans = await Promise.all([pastedCopies(environment), knownFormats()]);
  return (file, content) => scans.flatMap((scan) => scan(file, content));
}
