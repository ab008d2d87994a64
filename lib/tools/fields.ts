import { z } from 'zod';

const MAX_TEXT = 100_000;

export const words = z.string().max(MAX_TEXT).regex(/\S/, 'It must not be empty.');

export const handle = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite((value) => value.replace(/^@/, ''));
