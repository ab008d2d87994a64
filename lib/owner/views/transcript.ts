import { z } from 'zod';
import { time } from './parts';

const part = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('thinking'), text: z.string() }),
  z.object({ type: z.literal('tool-call'), id: z.string(), name: z.string(), input: z.unknown() }),
  z.object({ type: z.literal('tool-result'), id: z.string(), text: z.string(), isError: z.boolean() }),
]);

export const transcriptEntrySchema = z.object({
  seq: z.int(),
  role: z.enum(['user', 'assistant']),
  parts: z.array(part),
  at: time,
});

export type TranscriptPart = z.infer<typeof part>;
export type TranscriptEntry = z.infer<typeof transcriptEntrySchema>;
