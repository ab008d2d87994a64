import { useState } from 'react';
import { CodeBlock } from '@/components/ui/code';
import { CardFrame } from './card-frame';
import type { CardProps } from './card-props';
import { Choice } from './choice';

export function LoopCard({ detail: { handle }, ...frame }: CardProps<'loop'>) {
  return (
    <CardFrame {...frame} approveLabel="Let it go on" denyLabel="Stop it">
      <p className="text-muted">
        @{handle} spends nothing while it waits for you. Traffic shows what it has been saying.
      </p>
    </CardFrame>
  );
}

export function RetryCard({ detail: { cause, isGap }, ...frame }: CardProps<'retry'>) {
  const [goesOn, setGoesOn] = useState(false);
  return (
    <CardFrame
      {...frame}
      approveLabel={goesOn ? 'Go on' : 'Try again'}
      denyLabel="Give up"
      answer={goesOn ? 'go-on' : undefined}
    >
      {isGap && (
        <div role="radiogroup" aria-label="Choices" className="grid gap-2 sm:grid-cols-2">
          <Choice name={frame.card.id} checked={!goesOn} onChange={() => setGoesOn(false)}>
            I have mended the project
          </Choice>
          <Choice name={frame.card.id} checked={goesOn} onChange={() => setGoesOn(true)}>
            The code is at fault: go on as it is
          </Choice>
        </div>
      )}
      {!frame.card.title.includes(cause) && <CodeBlock>{cause}</CodeBlock>}
    </CardFrame>
  );
}
