import jsx from 'refractor/lang/jsx.js';
import tsx from 'refractor/lang/tsx.js';
// Through the package's index, the bundler skips this module and the languages that it registers.
import { refractor } from 'refractor/lib/common.js';
import './highlight.css';

refractor.register(jsx);
refractor.register(tsx);
refractor.alias({ javascript: ['mjs', 'cjs'], typescript: ['mts', 'cts'], rust: ['rs'], c: ['h'] });

// Some grammars are slow on long inputs, and this code comes from models.
const MOST_CHARACTERS = 30_000;

/** `language` is a name or a file extension. Code in an unknown one stays plain. */
export function highlight(code: string, language: string): ReturnType<typeof refractor.highlight> {
  const isKnown = refractor.listLanguages().includes(language) && code.length <= MOST_CHARACTERS;
  return refractor.highlight(code, isKnown ? language : 'plain');
}
