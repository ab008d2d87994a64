import type { PayoffRow } from './row';

/**
 * Keeps what was computed from a group of rows until the group, or the setting, changes. A row is never
 * changed in place, so a group is known by its first row and compared by identity.
 */
export function memoised<Result, Setting = void>(compute: (rows: PayoffRow[], setting: Setting) => Result) {
  const kept = new WeakMap<PayoffRow, { rows: PayoffRow[]; setting: Setting; result: Result }>();
  return (rows: PayoffRow[], setting: Setting): Result => {
    const [first] = rows;
    const last = first && kept.get(first);
    const isSame = last?.rows.length === rows.length && last.rows.every((row, at) => row === rows[at]);
    if (isSame && last.setting === setting) return last.result;
    const result = compute(rows, setting);
    if (first) kept.set(first, { rows, setting, result });
    return result;
  };
}
