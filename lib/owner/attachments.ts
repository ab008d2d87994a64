import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { imageSize } from 'image-size';
import { z } from 'zod';
import { badInput } from '@/lib/core/problem';
import { prompt } from '@/lib/core/prompt';
import { oneLine } from '@/lib/core/text';
import type { Block } from '@/lib/model/types';
import { textBlock } from '@/lib/supervisor/turn/conversation';

const MOST = {
  files: 10,
  base64InAll: 28_000_000,
  imageBase64: 5_000_000,
  pixels: 8000,
  characters: 200_000,
  pages: 300,
};
const IMAGE_TYPES = { png: 'image/png', jpg: 'image/jpeg', gif: 'image/gif', webp: 'image/webp' } as const;

export const attachmentsSchema = z
  .array(z.object({ name: z.string().transform((name) => oneLine(name, 200)), base64: z.string() }))
  .max(MOST.files, `Attach at most ${MOST.files} files.`)
  .refine(
    (files) => files.reduce((sum, file) => sum + file.base64.length, 0) <= MOST.base64InAll,
    'Attach at most 20 MB in all.',
  )
  .default([]);

type Attachment = z.output<typeof attachmentsSchema>[number];

function imageIn(name: string, bytes: Buffer): Block[] {
  const { type = '', width, height } = measure(name, bytes);
  const data = bytes.toString('base64');
  if (data.length > MOST.imageBase64 || Math.max(width, height) > MOST.pixels) {
    throw badInput(`${name} is over 3.7 MB or ${MOST.pixels} pixels a side. Crop or shrink it.`);
  }
  const [, media_type] = Object.entries(IMAGE_TYPES).find(([known]) => known === type) ?? [];
  if (!media_type) throw badInput(`${name} is not a PNG, JPEG, GIF or WebP image. Save it as one.`);
  return [
    textBlock(prompt('mail/file', { name })),
    { type: 'image', source: { type: 'base64', media_type, data } },
  ];
}

function measure(name: string, bytes: Buffer) {
  try {
    return imageSize(bytes);
  } catch {
    throw badInput(`${name} is not text, a PDF or an image that can be read. Attach it as one of those.`);
  }
}

/** The API's own reading of a PDF costs an amount that its bytes do not bound, so only its text is sent. */
async function pdfText(name: string, bytes: Buffer): Promise<string> {
  const { extractText, getDocumentProxy } = await import('unpdf');
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((error: Error) => {
    if (!error.name.endsWith('Exception')) throw error;
    throw badInput(`${name} is damaged or has a password. Save it again without one.`);
  });
  try {
    if (pdf.numPages > MOST.pages)
      throw badInput(`${name} has over ${MOST.pages} pages. Attach those that matter.`);
    const text = (await extractText(pdf)).text.join('\n\n');
    if (!text.trim()) throw badInput(`${name} has pictures but no text. Attach its pages as screenshots.`);
    return text;
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/** A log may hold a stray NUL, but the header of an image has more that text has not. */
function isBinary(text: string): boolean {
  const header = text.slice(0, 64);
  return header.includes('\0') && header.split(/[^\P{Cc}\s]|\uFFFD/u).length > 2;
}

async function blocksOf({ name, base64 }: Attachment): Promise<Block[]> {
  const bytes = Buffer.from(base64, 'base64');
  const text =
    bytes.toString('latin1', 0, 5) === '%PDF-' ? await pdfText(name, bytes) : legacyHookDecode(bytes);
  if (isBinary(text)) return imageIn(name, bytes);
  if (!text.trim()) throw badInput(`${name} is empty. Leave it out.`);
  if (text.length > MOST.characters) {
    throw badInput(
      `${name} has over ${MOST.characters} characters, which every step would pay for. Attach the part that matters.`,
    );
  }
  return [textBlock(prompt('mail/file', { name, text }))];
}

export const readAttachments = async (files: Attachment[]): Promise<Block[]> =>
  (await Promise.all(files.map(blocksOf))).flat();
