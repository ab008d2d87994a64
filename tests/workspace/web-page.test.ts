import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { isAnotherMachine, isPublicAddress } from '@/lib/workspace/addresses';
import { readWebPage } from '@/lib/workspace/web-page';
import { startServer } from '../support/http';
import { never, onlyLoopback } from './support';

const allowed = {
  mayVisit: (host: string) => host === '127.0.0.1',
  signal: never,
  isReachable: onlyLoopback,
};
const read = async (url: string) => ((await readWebPage(url, allowed)) as { text: string }).text;
const redirectTo = (location: string) =>
  startServer((_, response) => response.writeHead(302, { location }).end());
const servePage = (body: string | Buffer, type = 'text/html', headers = {}) =>
  startServer((_, response) => response.writeHead(200, { 'content-type': type, ...headers }).end(body));

test('a page becomes text with whole links, under the address that it was found at', async () => {
  const page = await servePage(
    '<h1>Title</h1><script>code()</script><p>See <a href="more">this</a>.</p><table><tr><td>1</td><td>2</td></tr></table>',
  );
  expect(await readWebPage((await redirectTo(`${page.url}/docs/`)).url, allowed)).toEqual({
    url: `${page.url}/docs/`,
    text: `Title\n\nSee this [${page.url}/docs/more].\n\n1 | 2 |`,
  });
});

test('a page is read in its own encoding', async () => {
  expect(
    await read((await servePage(Buffer.from('<meta charset="latin1">caf\xe9 \x80', 'latin1'))).url),
  ).toBe('café €');
  expect(await read((await servePage(Buffer.from('\uFEFFcafé', 'utf16le'), 'text/plain')).url)).toBe('café');
  expect(await read((await servePage('café', 'text/plain; charset=iso-2022-kr')).url)).toBe('café');
});

test('a host that is not allowed is asked for and not visited, after a redirect too', async () => {
  const { port, requests } = await servePage('');
  const other = `http://localhost:${port}`;
  for (const url of [other, (await redirectTo(other)).url])
    expect(await readWebPage(url, allowed)).toEqual({ needsHost: 'localhost' });
  expect(requests).toEqual([]);
});

test('a private address is refused, whether given, named or redirected to', async () => {
  const { port, url, requests } = await servePage('');
  const anyHost = { mayVisit: () => true, signal: never };
  for (const address of [url, `http://localhost:${port}`])
    await expect(readWebPage(address, anyHost)).rejects.toThrow('private');
  let hops = 0;
  const firstHopOnly = { ...anyHost, isReachable: () => hops++ === 0 };
  await expect(readWebPage((await redirectTo(url)).url, firstHopOnly)).rejects.toThrow('private');
  expect(requests).toEqual([]);
});

test.each([
  ['127.0.0.2', false, false],
  ['::ffff:127.0.0.1', false, false],
  ['0.0.0.0', false, false],
  ['169.254.7.7', false, false],
  ['fe80::7', false, false],
  ['10.200.7.7', false, true],
  ['198.18.7.7', false, true],
  ['fd12::7', false, true],
  ['11.1.1.1', true, true],
])('%s is public: %s, and another machine: %s', (address, isPublic, isOther) => {
  expect([isPublicAddress(address), isAnotherMachine(address)]).toEqual([isPublic, isOther]);
});

test('a huge page is cut, however small it travels and however deep it nests', async () => {
  const packed = await servePage(gzipSync('word '.repeat(4e6)), 'text/html', { 'content-encoding': 'gzip' });
  const text = await read(packed.url);
  expect(text.length).toBeLessThan(60_100);
  expect(text).toMatch(/is cut.\]$/);
  expect(await read((await servePage(`top${'<div>'.repeat(300_000)}`)).url)).toMatch(/^top/);
});

test('what cannot be read is explained', async () => {
  for (const address of ['', 'no address', 'file:///notes.txt'])
    await expect(read(address)).rejects.toThrow('not a web address');
  await expect(read((await redirectTo('/')).url)).rejects.toThrow('redirects more than');
  await expect(read((await servePage('', 'image/png')).url)).rejects.toThrow('not text');
  await expect(read((await startServer((_, response) => response.writeHead(404).end())).url)).rejects.toThrow(
    'answered 404',
  );
  await expect(read((await startServer(({ socket }) => socket.destroy())).url)).rejects.toThrow(
    'could not be read',
  );
});

test('a page that stalls can be stopped', async () => {
  const stop = new AbortController();
  const { url } = await startServer((_, response) =>
    response.write('start', () => stop.abort(new Error('Stopped'))),
  );
  await expect(readWebPage(url, { ...allowed, signal: stop.signal })).rejects.toThrow('Stopped');
});
