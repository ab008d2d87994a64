import { readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { bubblewrapThatRefuses, LAYERINGS, never, sh, startTeam } from './support';

describe.each([...LAYERINGS, ['no sandbox', '*']])('with %s', (_, refused) => {
  test.each([null, 'mkdir deps; echo dep | tee deps/x deps/gone ~/cache'])(
    'a throwaway command can build, and nothing of it is kept (set-up: %s)',
    async (setup) => {
      if (refused) bubblewrapThatRefuses(refused);
      const { checkout, work } = await startTeam(undefined, { environment: { setup } });
      const head = await work('echo two >> a.txt; rm -f deps/gone');
      const look = 'find . ~ -type f -not -path "./.git/*" | sort | xargs cat; git rev-parse HEAD';
      const before = await sh(checkout, look);

      const build = `${look}; mkdir dist && cp a.txt dist && rm -rf a.txt deps ~/cache && touch ~/new && git add -A && git commit -qm Built && cat dist/a.txt`;
      const ran = await checkout.run(build, { timeoutMs: 30_000, signal: never, throwaway: true });
      expect(ran).toMatchObject({ exitCode: 0, output: `${before}\none\ntwo\n` });
      expect(await sh(checkout, `${look}; test ! -e dist -a ! -e ~/new`)).toBe(before);
      expect(await checkout.save('Nothing')).toBe(head);
      expect(readdirSync(path.dirname(checkout.path)).join()).not.toContain('throwaway');
    },
  );
});
