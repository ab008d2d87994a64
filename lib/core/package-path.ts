import { createRequire } from 'node:module';
import path from 'node:path';

// Resolving our own name finds the root from source and from the bundle alike.
const root = path.dirname(createRequire(import.meta.url).resolve('headcount/package.json'));

/** A file that ships with Headcount. */
export const packagePath = (...segments: string[]): string => path.join(root, ...segments);
