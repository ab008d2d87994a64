/** Postgres refuses NUL and the Messages API refuses half a surrogate pair. */
export const storable = (text: string): string => text.toWellFormed().replaceAll('\0', '\uFFFD');

export function oneLine(text: string, maxLength: number): string {
  const line = text.trim().replace(/\s+/g, ' ');
  return line.length <= maxLength ? line : `${line.slice(0, maxLength - 1).toWellFormed()}…`;
}

/** Keeps both ends, where commands say what they are doing and how it went. */
export function clip(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const half = Math.floor(maxLength / 2);
  const gap = `\n[… ${text.length - 2 * half} characters cut …]\n`;
  return (text.slice(0, half) + gap + text.slice(text.length - half)).toWellFormed();
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
