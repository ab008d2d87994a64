import { oneLine } from '@/lib/core/text';

const LINE_LENGTH = 2000;

/** A member's words on one line, where they can pass for no heading, link or verdict of Headcount's. */
export const plain = (text: string): string => oneLine(text, LINE_LENGTH).replace(/[\\`*[\]<|]/g, '\\$&');

export const code = (text: string): string =>
  text.includes('`') ? plain(text) : `\`${oneLine(text, LINE_LENGTH)}\``;

/** A member's own Markdown, set apart as a quotation. */
export const quoted = (text: string): string => text.replace(/^/gm, '> ');

export const bullets = (lines: string[]): string => lines.map((line) => `- ${line}`).join('\n');

export type Part = string | false | null | undefined;

export const paragraphs = (...parts: Part[]): string => parts.filter(Boolean).join('\n\n');

/** Nothing, when it has no lines. */
export function section(title: string, parts: Part[]): string {
  const lines = parts.filter((part) => typeof part === 'string');
  return lines.length > 0 ? `### ${title}\n\n${bullets(lines)}` : '';
}
