import { type MouseEvent, type ReactNode, useRef, useState } from 'react';
import { approve, deny } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { optionalTextOf } from '@/components/ui/form-data';
import { Key } from '@/components/ui/key';
import { formatUsd } from '@/lib/core/money';
import type { CommitChoice } from '@/lib/supervisor/delivery/types';
import type { Decidable } from './card-props';
import { Choice } from './choice';
import { useCardKey } from './use-card-key';

export interface AnswerProps extends Decidable {
  approveLabel: string;
  denyLabel?: string;
  amountLabel?: string;
  /** With this, a denial asks whether the work is wrong, and `hint` says what follows if it is. */
  wrong?: { hint: string; isDefault: boolean };
  /** Shown above a denial, and outside its form. */
  denyWarning?: ReactNode;
  /** What approving is bound to, kept in view beside the button. */
  terms?: ReactNode;
  /** Sent with the approval. Until it has some text there is nothing to approve. */
  answer?: string;
  /** Sent with the approval of a merge. */
  commit?: CommitChoice;
  /** What the answer adds to the amount. */
  addedUsd?: number;
}

// The next card appears under the pointer, so the second half of a double click must not approve it.
function ignoreRepeatClick(event: MouseEvent) {
  if (event.detail > 1) event.preventDefault();
}

function Approval(props: AnswerProps & { onDeny: () => void }) {
  const { card, onDecided, approveLabel, denyLabel = 'Deny', amountLabel = 'Up to', answer, onDeny } = props;
  const [amount, setAmount] = useState<string>();
  const approval = useRef<HTMLButtonElement>(null);
  // No one key approves: A only goes to the button.
  useCardKey('a', () => approval.current?.focus());
  useCardKey('d', onDeny);
  return (
    <Form
      action={() => approve({ cardId: card.id, amountUsd: amount, answer, ...props.commit })}
      onDone={onDecided}
      className="contents"
    >
      <FormError shown={card.problem} />
      <div className="flex flex-wrap items-center justify-end gap-2">
        {props.terms && <p className="mr-auto min-w-0 text-muted text-xs">{props.terms}</p>}
        {card.amountUsd !== null && (
          <div className="mr-auto flex items-center gap-1.5">
            <span className="text-muted">{amountLabel} $</span>
            <Input
              aria-label="Amount in dollars"
              inputMode="decimal"
              className="w-20"
              value={amount ?? asDecimal.format(card.amountUsd)}
              onChange={(event) => setAmount(event.target.value)}
            />
            {props.addedUsd !== undefined && (
              <span className="font-medium">+ {formatUsd(props.addedUsd)}</span>
            )}
          </div>
        )}
        <div className="flex flex-wrap justify-end gap-2">
          <Button aria-keyshortcuts="D" onClick={onDeny}>
            {denyLabel} <Key>D</Key>
          </Button>
          <SubmitButton
            ref={approval}
            aria-keyshortcuts="A"
            disabled={answer?.trim() === ''}
            onClick={ignoreRepeatClick}
          >
            {approveLabel} <Key>A</Key>
          </SubmitButton>
        </div>
      </div>
    </Form>
  );
}

const asDecimal = new Intl.NumberFormat('en-US', {
  minimumFractionDigits: 2,
  maximumFractionDigits: 4,
  useGrouping: false,
});

function Denial({
  card,
  onDecided,
  denyLabel = 'Deny',
  wrong,
  onBack,
}: AnswerProps & { onBack: () => void }) {
  const [isWrong, setWrong] = useState(wrong?.isDefault ?? false);
  return (
    <Form
      action={(data) => deny({ cardId: card.id, reason: optionalTextOf(data, 'reason'), wrong: isWrong })}
      onDone={onDecided}
      className="contents"
    >
      <FormError />
      {wrong && (
        <div role="radiogroup" aria-label="Why" className="grid gap-2 sm:grid-cols-2">
          <Choice name={card.id} checked={!isWrong} onChange={() => setWrong(false)}>
            <span className="block font-medium">Not wanted</span>{' '}
            <span className="text-muted">It counts against no model.</span>
          </Choice>
          <Choice name={card.id} checked={isWrong} onChange={() => setWrong(true)}>
            <span className="block font-medium">Wrong</span> <span className="text-muted">{wrong.hint}</span>
          </Choice>
        </div>
      )}
      <div className="flex flex-wrap justify-end gap-2">
        <Input
          name="reason"
          aria-label="Reason"
          placeholder="Reason (optional)"
          autoFocus
          onKeyDown={(event) => event.key === 'Escape' && onBack()}
          className="grow basis-48"
        />
        <Button onClick={onBack}>Back</Button>
        <SubmitButton variant="danger">{denyLabel}</SubmitButton>
      </div>
    </Form>
  );
}

export function CardAnswers(props: AnswerProps) {
  const [denying, setDenying] = useState(false);
  return denying ? (
    <>
      {props.denyWarning}
      <Denial {...props} onBack={() => setDenying(false)} />
    </>
  ) : (
    <Approval {...props} onDeny={() => setDenying(true)} />
  );
}
