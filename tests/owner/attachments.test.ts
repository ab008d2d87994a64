import { expect, test } from 'vitest';
import { readAttachments } from '@/lib/owner/attachments';

const read = (bytes: Buffer) => readAttachments([{ name: 'file', base64: bytes.toString('base64') }]);

test('a log is text even when a NUL follows its first words', async () => {
  expect(await read(Buffer.from('Café\0 failed\r\n\tat line 2\n'))).toMatchObject([
    { type: 'text', text: expect.stringContaining('Café\uFFFD failed') },
  ]);
});

test.each([
  ['image/gif', '474946383961 2c01 2c01 f7 01 00'],
  ['image/webp', '52494646 1a000000 57454250 5650384c 0d000000 2f000000 10071011 118888fe 0700'],
  ['image/jpeg', 'ffd8ffe0 0010 4a46494600 0101 00 0001 0001 0000 ffc0 000b 08 0001 0001 01 011100'],
])('an %s is known by its header', async (media_type, hex) => {
  const [, image] = await read(Buffer.from(hex.replaceAll(' ', ''), 'hex'));
  expect(image).toMatchObject({ type: 'image', source: { media_type } });
});
