import { expect, type Locator, type Page } from '@playwright/test';

export const PHONE = { width: 390, height: 844 };

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

export const field = (within: Page | Locator, label: string) => within.getByLabel(label, { exact: true });

/** Next keeps an empty alert of its own outside the page's content. */
export const alert = (page: Page) =>
  page.getByRole('alert').filter({ hasText: /\S/, has: page.locator('svg') });

export const card = (page: Page, kind: string) => page.getByRole('article', { name: `${kind} card` });

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export const agentNode = (page: Page, handle: string) => page.locator(`[id="agent-${handle}"]`);

export const trafficLines = (page: Page) =>
  page.getByRole('log', { name: 'Traffic lines' }).getByRole('listitem');

export const transcript = (page: Page, handle: string) =>
  page.getByRole('log', { name: `Transcript of @${handle}` });

export const runStatus = (page: Page) => page.getByRole('status', { name: 'Run status' });

export const openRun = (page: Page, { id }: { id: string }) => page.goto(`/runs/${id}`);

/** Presses a button that opens a dialog, and then the dialog's button of the same name. */
export async function confirm(page: Page, name: string) {
  await button(page, name).click();
  await button(page.getByRole('dialog'), name).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

/** Opens a page, and waits until its socket would hear of a change. */
export async function openLive(page: Page, path: string) {
  const connected = page
    .waitForEvent('websocket')
    .then((socket) =>
      socket.waitForEvent('framereceived', ({ payload }) => String(payload).startsWith('40')),
    );
  await page.goto(path);
  await connected;
}

export async function deny(page: Page, reason: string) {
  await button(page, 'Deny').click();
  await field(page, 'Reason').fill(reason);
  await button(page, 'Deny').click();
}
