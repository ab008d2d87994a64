import { execFileSync } from 'node:child_process';
import { defineConfig } from '@playwright/test';

const FIND_CHROMIUM = 'command -v chromium || command -v chromium-browser || command -v google-chrome';

/** How the tests and benchmarks start the Chromium on the PATH. */
export const launchOptions = {
  executablePath: execFileSync('sh', ['-c', FIND_CHROMIUM], { encoding: 'utf8' }).trim(),
  args: ['--disable-gpu', '--disable-quic'],
};

export const VIEWPORT = { width: 1440, height: 900 };

export default defineConfig({
  testDir: 'e2e',
  // Each worker keeps one server, which its tests share.
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 40_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    launchOptions,
    viewport: VIEWPORT,
    actionTimeout: 40_000,
    screenshot: 'only-on-failure',
  },
});
