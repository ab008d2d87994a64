// Markdown in which text from users and models stays text.

/** A fence longer than any run of backticks inside, so that the text cannot close it. */
const fenceFor = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((length, ticks) => Math.max(length, ticks.length + 1), least));

export const quote = (text: string): string => `${fenceFor(text, 3)}text\n${text}\n${fenceFor(text, 3)}`;

export const code = (text: string): string => {
  const pad = text.includes('`') ? ' ' : '';
  return `${fenceFor(text, 1)}${pad}${text.replaceAll('\n', ' ')}${pad}${fenceFor(text, 1)}`;
};

export const section = (title: string, parts: string[], ifNone: string): string[] => [
  `## ${title}`,
  ...(parts.length > 0 ? parts : [ifNone]),
];
