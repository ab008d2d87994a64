import { useMemo } from 'react';
import { type HunkData, tokenize } from 'react-diff-view';
import { highlight } from './highlight';

// The viewer expects an older refractor, which gave a tree's children.
const refractor = { highlight: (code: string, language: string) => highlight(code, language).children };

/** The `tokens` that make a diff of this file highlighted. */
export const useTokens = (path: string, hunks: HunkData[]) =>
  useMemo(
    () => tokenize(hunks, { highlight: true, refractor, language: path.split('.').at(-1) ?? '' }),
    [path, hunks],
  );
