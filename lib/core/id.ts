import { customAlphabet } from 'nanoid';

// No look-alike characters: people type these into a terminal.
const random = customAlphabet('23456789abcdefghjkmnpqrstuvwxyz', 12);

export const newId = (kind: string): string => `${kind}_${random()}`;
