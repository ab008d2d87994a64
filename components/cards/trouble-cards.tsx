import { useState } from 'react';
import { CodeBlock } from '@/components/ui/code';
import { CardFrame } from './card-frame';
import type { CardProps } from './card-props';
import { Choice } from './choice';

export function LoopCard({ detail: { handle }, ...frame }: CardProps<'loop'>) {
  return (
    <CardFrame {...frame} approveLabel="Let it go on" denyLabel="Stop it">
      <p className="text-muted">
        @{handle} spends nothing while it waits for you. Traffic and its transcript show what it has been
        doing.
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

const MENDED = {
  answer: undefined,
  label: 'I have mended the project',
  hint: 'The check runs again.',
  button: 'Try again',
};
const GO_ON = {
  answer: 'go-on',
  label: 'The code is at fault',
  hint: 'The run goes on as it is.',
  button: 'Go on',
};
const copyIn = (files: string[]) => ({
  answer: 'copy',
  label: `Copy in ${files.join(', ')}`,
  hint: 'From now on, into every checkout, where agents can read it.',
  button: 'Copy and try again',
});

/** The tests seem to lack something, such as an ignored file or a host. */
export function GapCard({ detail: { cause, ignoredFiles }, ...frame }: CardProps<'retry'>) {
  const { card } = frame;
  const cures = [MENDED, ...(ignoredFiles ? [copyIn(ignoredFiles)] : []), GO_ON];
  // Copying shows agents a file that may hold secrets, so it is never chosen for the owner.
  const [chosen, choose] = useState<(typeof cures)[number]>(MENDED);
  // The title holds the start of the advice, and the referee's output follows it.
  const [advice = '', ...rest] = cause.split('\n\n');
  const untold = advice.split(/(?<=\.) /).filter((sentence) => !card.title.includes(sentence));
  return (
    <CardFrame {...frame} approveLabel={chosen.button} denyLabel="Give up" answer={chosen.answer}>
      {untold.length > 0 && <p className="wrap-anywhere">{untold.join(' ')}</p>}
      <div role="radiogroup" aria-label="Choices" className="grid gap-2 sm:auto-cols-fr sm:grid-flow-col">
        {cures.map((cure) => (
          <Choice
            key={cure.label}
            name={card.id}
            checked={cure.answer === chosen.answer}
            onChange={() => choose(cure)}
          >
            <span className="wrap-anywhere block font-medium">{cure.label}</span>{' '}
            <span className="text-muted">{cure.hint}</span>
          </Choice>
        ))}
      </div>
      {rest.length > 0 && <CodeBlock>{rest.join('\n\n')}</CodeBlock>}
    </CardFrame>
  );
}
