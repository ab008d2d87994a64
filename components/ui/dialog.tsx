'use client';

import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { IconButton } from './icon-button';

export const OVERLAY =
  'fixed inset-0 z-40 flex items-start justify-center overflow-y-auto bg-scrim p-3 sm:py-[8vh]';

interface DialogProps {
  trigger: ReactNode;
  title: string;
  description: string;
  wide?: boolean;
  /** Mounted only while the dialog is open. */
  children: (close: () => void) => ReactNode;
}

export function Dialog({ trigger, title, description, wide, children }: DialogProps) {
  const [open, setOpen] = useState(false);
  return (
    <Primitive.Root open={open} onOpenChange={setOpen}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Overlay className={OVERLAY}>
          <Primitive.Content
            // A stray click beside a half-filled form must not throw it away.
            onInteractOutside={(event) => event.preventDefault()}
            className={clsx(
              'relative w-full min-w-0 rounded-xl border bg-surface p-5 shadow-xl outline-none',
              wide ? 'max-w-3xl' : 'max-w-lg',
            )}
          >
            <Primitive.Title className="pr-8 font-semibold text-base">{title}</Primitive.Title>
            <Primitive.Description className="mt-1 mb-4 text-muted">{description}</Primitive.Description>
            {children(() => setOpen(false))}
            <Primitive.Close asChild>
              <IconButton label="Close" className="absolute top-4 right-4" Icon={X} />
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
