import clsx from 'clsx';
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

const LOOKS = {
  neutral: { Icon: Info, box: 'bg-subtle/60', icon: 'text-muted' },
  warn: { Icon: TriangleAlert, box: 'border-warn/30 bg-warn/5', icon: 'text-warn' },
  bad: { Icon: CircleAlert, box: 'border-bad/30 bg-bad/5', icon: 'text-bad' },
};

type CalloutProps = ComponentProps<'div'> & { tone?: keyof typeof LOOKS };

export function Callout({ tone = 'neutral', className, children, ...props }: CalloutProps) {
  const { Icon, box, icon } = LOOKS[tone];
  return (
    <div className={clsx('flex gap-2 rounded-md border px-3 py-2', box, className)} {...props}>
      <Icon className={clsx('mt-[3px] size-3.5 shrink-0', icon)} />
      <div className="min-w-0 flex-1">{children}</div>
    </div>
  );
}

/** Shows nothing when there is no error. */
export function ErrorMessage({ children }: { children: ReactNode }) {
  if (!children) return null;
  return (
    <Callout tone="bad" role="alert" className="whitespace-pre-wrap">
      {children}
    </Callout>
  );
}
