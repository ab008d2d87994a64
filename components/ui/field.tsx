'use client';

import clsx from 'clsx';
import { type ComponentProps, createContext, type KeyboardEvent, type ReactNode, use, useId } from 'react';

const Labelling = createContext<{ id?: string; 'aria-describedby'?: string }>({});

interface FieldProps {
  label: string;
  hint?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** Labels and describes the one Input, Textarea or Select inside it. */
export function Field({ label, hint, className, children }: FieldProps) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1.5', className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <Labelling value={{ id, 'aria-describedby': hintId }}>{children}</Labelling>
      {hint && (
        <p id={hintId} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

// Phones zoom in on a field whose text is under 16px.
const CONTROL =
  'min-w-0 rounded-md border border-line-strong/70 bg-surface px-2.5 placeholder:font-sans placeholder:text-muted focus-visible:-outline-offset-1 disabled:opacity-55 pointer-coarse:text-base';

export function Input({ className, ...props }: ComponentProps<'input'>) {
  return (
    <input
      autoComplete="off"
      {...use(Labelling)}
      className={clsx(CONTROL, 'h-8 pointer-coarse:h-10', className)}
      {...props}
    />
  );
}

export function Select({ className, ...props }: ComponentProps<'select'>) {
  return (
    <select
      {...use(Labelling)}
      className={clsx(CONTROL, 'chevron h-8 pointer-coarse:h-10', className)}
      {...props}
    />
  );
}

function submitOnModifiedEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key === 'Enter' && (event.metaKey || event.ctrlKey)) event.currentTarget.form?.requestSubmit();
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>) {
  return (
    <textarea
      {...use(Labelling)}
      onKeyDown={submitOnModifiedEnter}
      className={clsx(CONTROL, 'field-sizing-content max-h-72 resize-none py-[5px]', className)}
      {...props}
    />
  );
}
