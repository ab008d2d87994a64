'use client';

import { catchError } from 'next/error';
import { lazy, memo, Suspense } from 'react';
import './markdown.css';

const Rendered = lazy(() => import('./markdown-renderer'));

// Parsing is slow on some long inputs, and this text comes from models.
const MAX_PARSED_LENGTH = 30_000;

function Plain({ text }: { text: string }) {
  return <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>;
}

const PlainOnError = catchError(Plain);

/** Reads as plain text until the renderer has loaded, and wherever it cannot cope. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  if (text.length > MAX_PARSED_LENGTH) return <Plain text={text} />;
  return (
    <PlainOnError text={text}>
      <Suspense
        fallback={
          <div data-loading>
            <Plain text={text} />
          </div>
        }
      >
        <Rendered text={text} />
      </Suspense>
    </PlainOnError>
  );
});
