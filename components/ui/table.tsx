import clsx from 'clsx';
import type { ComponentProps } from 'react';
import { Panel } from './page';

/** Scrolls sideways within itself on a narrow screen. */
export function Table(props: ComponentProps<'table'>) {
  return (
    <Panel tabIndex={0} className="relative overflow-x-auto">
      <table className="w-full [&_tbody_tr]:border-t" {...props} />
    </Panel>
  );
}

type Cell<Tag extends 'th' | 'td'> = ComponentProps<Tag> & { numeric?: boolean };

export function Th({ numeric, className, ...props }: Cell<'th'>) {
  const align = numeric ? 'text-right' : 'text-left';
  return (
    <th
      className={clsx('whitespace-nowrap px-3 py-2 font-medium text-muted text-xs', align, className)}
      {...props}
    />
  );
}

export function Td({ numeric, className, ...props }: Cell<'td'>) {
  return (
    <td className={clsx('px-3 py-2', numeric && 'whitespace-nowrap text-right', className)} {...props} />
  );
}
