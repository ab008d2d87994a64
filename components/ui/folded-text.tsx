'use client';

import { type ReactNode, useState } from 'react';
import { oneLine } from '@/lib/core/text';
import { Code } from './code';

/** With no `preview`, there is nothing to fold. */
function Fold({ text, preview }: { text: ReactNode; preview?: ReactNode }) {
  const [unfolded, setUnfolded] = useState(false);
  return (
    <span className="wrap-anywhere whitespace-pre-wrap">
      {preview && !unfolded ? preview : text}
      {preview && (
        <button
          type="button"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
          className="ml-1.5 text-accent hover:underline"
        >
          {unfolded ? 'less' : 'more'}
        </button>
      )}
    </span>
  );
}

/** Plain text. When long, its start is shown with a way to see the rest. */
export function FoldedText({ text, length = 200 }: { text: string; length?: number }) {
  return <Fold text={text.trim()} preview={text.length > length && oneLine(text, length)} />;
}

/** Code, tables and quoted exhibits mean nothing when run into one line. */
const BLOCK_START = /\n(?:```|\||<exhibit)/;

const withCode = (line: string) =>
  line.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? <Code key={index}>{piece}</Code> : piece));

/** A message as one line of a list: its opening prose, with a way to see the rest. */
export function Gist({ text, length = 140 }: { text: string; length?: number }) {
  const whole = text.trim();
  const [prose = ''] = whole.split(BLOCK_START, 1);
  const line = withCode(oneLine(prose, length));
  return prose === whole && whole.length <= length ? (
    <Fold text={line} />
  ) : (
    <Fold text={whole} preview={line} />
  );
}
