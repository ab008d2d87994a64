import { toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import { highlight } from './highlight';

export default function HighlightedCode({ code, language }: { code: string; language: string }) {
  return toJsxRuntime(highlight(code, language) as Parameters<typeof toJsxRuntime>[0], {
    Fragment,
    jsx,
    jsxs,
  });
}
