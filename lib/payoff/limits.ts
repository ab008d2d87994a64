/** With fewer tasks than this behind it, the report draws no conclusion. */
export const MIN_TASKS = 10;
/** A report covers this many of a task type's shapes, those with the most rows. */
export const MAX_SHAPES = 200;

export const MAX_FILE_ROWS = 250_000;
export const MAX_FILE_BYTES = 25 * 2 ** 20;
export const FILE_TOO_LARGE = `The file is over ${MAX_FILE_BYTES / 2 ** 20} MB. Split it and import each part.`;
