import { expect, test } from 'vitest';
import { literalGlob, matchGlobs } from '@/lib/workspace/globs';

const FILES = [
  'app/[id]/(shop)/a.test.ts',
  '*.ts',
  '{a,b}.ts',
  '!a+@(b|c)?.ts',
  '$^ é🙂.ts',
  'a "b".ts',
  'a.ts',
];

test.each(FILES)('the glob for %s protects that file alone', (file) => {
  expect([...FILES, 'app/i/shop/a.test.ts', `deep/${file}`].filter(matchGlobs([literalGlob(file)]))).toEqual([
    file,
  ]);
});
