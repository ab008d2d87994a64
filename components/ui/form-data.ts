export const textOf = (data: FormData, name: string): string => String(data.get(name) ?? '');

/** A field left blank is unset. */
export const optionalTextOf = (data: FormData, name: string): string | undefined =>
  textOf(data, name).trim() || undefined;

export const toLines = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
