import { hash } from 'node:crypto';
import { type Block, type Body, type Tool, textOf } from './body';
import { invalid } from './refusal';

const MAX_BREAKPOINTS = 4;
const LARGEST_IMAGE_TOKENS = 4784;

/** The prompt from its start to the end of one block. */
export interface Prefix {
  digest: string;
  tokens: number;
  breakpoint?: '5m' | '1h';
}

export const countTokens = (text: string, bytesPerToken: number): number =>
  Math.ceil(Buffer.byteLength(text) / bytesPerToken);

/** Carries the count of hidden tokens, so that any simulator can bill them when they come back. */
export const sign = (promptDigest: string, thinking: string, hiddenTokens: number): string =>
  `${hiddenTokens}.${hash('sha1', `${promptDigest} ${hiddenTokens} ${thinking}`, 'base64')}`;

/** The tokens of a block beyond its text. */
function verifiedHiddenTokens(block: Block, promptDigest: string, path: string): number {
  if (block.type === 'image') return LARGEST_IMAGE_TOKENS;
  if (block.type !== 'thinking') return 0;
  const hiddenTokens = Number.parseInt(block.signature, 10);
  if (block.signature === sign(promptDigest, block.thinking, hiddenTokens)) return hiddenTokens;
  throw invalid(`${path}: invalid signature in thinking block: it or something before it has changed`);
}

/** Walks tools, system and messages in the order the provider reads them, checking each signature. */
export function readPrompt(body: Body, bytesPerToken: number): { prefixes: Prefix[]; whole: Prefix } {
  const prefixes: Prefix[] = [];
  let whole: Prefix = { digest: '', tokens: 0 };

  function add(role: string, part: Block | Tool, text: string | null, hiddenTokens = 0): void {
    const mark = 'cache_control' in part ? part.cache_control : undefined;
    const json = JSON.stringify(mark === undefined ? part : { ...part, cache_control: undefined });
    whole = {
      digest: hash('sha1', whole.digest + role + json, 'base64'),
      tokens: whole.tokens + countTokens(text ?? json, bytesPerToken) + hiddenTokens,
      breakpoint: mark ? (mark.ttl ?? '5m') : undefined,
    };
    prefixes.push(whole);
  }

  for (const tool of body.tools ?? []) add('tool', tool, null);
  for (const block of body.system ?? []) add('system', block, block.text);
  for (const [index, { role, content }] of body.messages.entries()) {
    const { digest } = whole;
    for (const block of content) {
      add(role, block, textOf(block), verifiedHiddenTokens(block, digest, `messages.${index}`));
    }
  }

  if (prefixes.filter((prefix) => prefix.breakpoint).length > MAX_BREAKPOINTS) {
    throw invalid(`A maximum of ${MAX_BREAKPOINTS} blocks with cache_control may be provided.`);
  }
  return { prefixes, whole };
}
