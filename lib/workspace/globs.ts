import picomatch from 'picomatch';

/** As in .gitignore: a bare name matches at any depth, and a folder brings its contents. */
export function matchGlobs(globs: string[]): (file: string) => boolean {
  const patterns = globs.filter(Boolean).flatMap((glob) => {
    const trimmed = glob.replace(/\/+$/, '');
    const anchored = trimmed.includes('/') ? trimmed.replace(/^\.?\//, '') : `**/${trimmed}`;
    return [anchored, `${anchored}/**`];
  });
  return picomatch(patterns, { dot: true, nonegate: true });
}

/** The glob that matches this file and no other. */
export const literalGlob = (file: string): string => `./${file.replace(/[\\*?[\]{}()!+@|]/g, '\\$&')}`;
