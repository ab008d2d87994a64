import { rmSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { BROKEN } from '@/tests/engine/fixtures';
import { makeRepository } from '@/tests/support/repository';
import { openSite, type Site, type SiteOptions } from './site';

interface Fixtures {
  /** `test.use({ ownServer: {} })` gives each test an empty installation, in place of the shared one. */
  ownServer: SiteOptions | undefined;
  site: Site;
  /** A repository whose REFEREE fails until sum.js is FIXED. */
  repo: string;
}

/** `page` is signed in to `site`. An uncaught error in it, or a request that the API would refuse, fails the test. */
export const test = base.extend<Fixtures, { sharedSite: () => Promise<Site> }>({
  ownServer: [undefined, { option: true }],

  sharedSite: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      let site: Promise<Site> | undefined;
      await use(() => (site ??= openSite()));
      await (await site)?.close();
    },
    { scope: 'worker' },
  ],

  async site({ ownServer, sharedSite }, use) {
    const site = await (ownServer ? openSite(ownServer) : sharedSite());
    await use(site);
    await (ownServer ? site.close() : site.reset());
    expect(site.simulator.rejections.splice(0)).toEqual([]);
  },

  // biome-ignore lint/correctness/noEmptyPattern: as above
  async repo({}, use) {
    const repo = makeRepository({
      'sum.js': BROKEN,
      'test/sum.test.js': "if (require('../sum.js').sum(2, 3) !== 5) throw new Error('2 + 3 is not 5');\n",
    });
    await use(repo);
    rmSync(repo, { recursive: true, force: true });
  },

  baseURL: ({ site }, use) => use(site.url),

  async page({ page, site }, use) {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await page.context().addCookies(site.cookies);
    await use(page);
    expect(errors).toEqual([]);
  },
});

export { expect };
