import { expect, test } from 'vitest';
import type { Model } from '@/lib/model/types';
import { say } from '@/simulator/moves';
import { startEngine } from '../support/engine';
import { serve } from '../support/http';

test('a webhook is saved when its receiver only lacks the secret, and not when it is missing', async () => {
  const { owner } = await startEngine({ script: () => say('Done.') });
  const site = await serve((request, response) => response.writeHead(Number(request.url?.slice(1))).end());

  await expect(owner.setWebhook({ secretUrl: `${site}/404` })).rejects.toThrow('not saved. It answered 404.');
  expect((await owner.connections({})).webhook).toBeNull();
  expect((await owner.setWebhook({ secretUrl: `${site}/401` })).failure).toBe('It answered 401.');
  expect((await owner.connections({})).webhook).toMatchObject({ host: new URL(site).host });
});

test('a key that could not go in a header is refused, whatever it is for', async () => {
  const { owner } = await startEngine({ script: () => say('Done.') });
  const [{ hasOwnKey: _, ...model }] = (await owner.settings({})).catalog as [Model & { hasOwnKey: boolean }];
  const [apiKey, url] = ['Bearer secret', 'http://127.0.0.1:1'];

  await expect(owner.setKey({ key: apiKey })).rejects.toThrow('Paste the key alone');
  await expect(owner.setKey({ key: ' ' })).rejects.toThrow('Paste the key alone');
  await expect(owner.setSearch({ search: { url, apiKey, priceUsd: 0 } })).rejects.toThrow(
    'Paste the key alone',
  );
  await expect(owner.saveModel({ model: { ...model, baseUrl: url }, apiKey })).rejects.toThrow(
    'Paste the key alone',
  );
});
