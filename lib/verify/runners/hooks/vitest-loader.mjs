// Hands Vitest's main class to vitest.cjs. No version exports it, and `--reporter` replaces the project's.
const HOOK = new URL('vitest.cjs', import.meta.url).href;

export async function load(url, context, next) {
  const loaded = await next(url, context);
  if (!url.includes('/vitest/dist/') || !loaded.source) return loaded;
  const source = Buffer.from(loaded.source).toString();
  if (!/^(class Vitest|var Vitest = class) /m.test(source)) return loaded;
  return {
    ...loaded,
    source: `${source}\nimport headcount from ${JSON.stringify(HOOK)}; headcount(Vitest);`,
  };
}
