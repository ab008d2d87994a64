import { expect, test } from 'vitest';
import { DEFAULT_CATALOG, findModel, modelSchema } from '@/lib/model/catalog';

const model = DEFAULT_CATALOG[0]!;
const free = { input: 0, output: 0, cacheWrite5m: 0, cacheWrite1h: 0, cacheRead: 0 };

test("every bundled model passes the rules for the owner's edits", () => {
  expect(DEFAULT_CATALOG.map((entry) => modelSchema.parse(entry))).toEqual(DEFAULT_CATALOG);
});

test('an unknown model is refused with the known ones and the cure', () => {
  expect(() => findModel(DEFAULT_CATALOG, 'gpt')).toThrow(/"gpt".*claude-sonnet-5-6.*Settings/);
});

test('only a model with its own server can be free', () => {
  expect(modelSchema.safeParse({ ...model, prices: free }).error?.message).toMatch(/hide spend/);
  expect(modelSchema.safeParse({ ...model, prices: free, baseUrl: 'http://localhost:11434' }).success).toBe(
    true,
  );
});

test.each([
  [{ prices: { ...model.prices, output: -1 } }, /negative/],
  [{ prices: { ...model.prices, output: Number.NaN } }, /dollars per million/],
  [{ longPrompt: { overTokens: 10, multiplier: 0.5 } }, /cannot cost less/],
  [{ maxOutputTokens: 1.5 }, /whole number/],
  [{ checkedOn: 'today' }, /YYYY-MM-DD/],
  [{ baseUrl: 'ftp://example.com' }, /starts with http/],
  [{ id: 'two words' }, /no spaces/],
])('the edit %j is refused in plain words', (edit, message) => {
  expect(modelSchema.safeParse({ ...model, ...edit }).error?.issues[0]?.message).toMatch(message);
});
