import { CodeBlock } from '@/components/ui/code';
import { CardFrame } from './card-frame';
import type { CardProps } from './card-props';

export function LoopCard({ detail: { handle }, ...frame }: CardProps<'loop'>) {
  return (
    <CardFrame {...frame} approveLabel="Let it go on" denyLabel="Stop it">
      <p className="text-muted">
        @{handle} spends nothing while it waits for you. Traffic shows what it has been saying.
      </p>
    </CardFrame>
  );
}

export function RetryCard({ detail: { cause }, ...frame }: CardProps<'retry'>) {
  return (
    <CardFrame {...frame} approveLabel="Try again" denyLabel="Give up">
      {!frame.card.title.includes(cause) && <CodeBlock>{cause}</CodeBlock>}
    </CardFrame>
  );
}
