import { readFileSync } from 'node:fs';
import Mustache from 'mustache';
import { packagePath } from './package-path';

const templates = new Map<string, string>();

function template(name: string): string {
  const text = templates.get(name) ?? readFileSync(packagePath('prompts', `${name}.md`), 'utf8');
  templates.set(name, text);
  return text;
}

/** Fills `prompts/<name>.md`, a Mustache template. Values go in as typed and are never expanded. */
export const prompt = (name: string, values: object = {}): string =>
  Mustache.render(template(name), values, template, { escape: String }).trim();
