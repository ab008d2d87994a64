import { type MouseEvent, type ReactNode, useRef, useState } from 'react';
import { approve, deny } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { ErrorMessage } from '@/components/ui/callout';
import { Input } from '@/components/ui/field';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { optionalTextOf } from '@/components/ui/form-data';
import { Key } from '@/components/ui/key';
import { Scroller } from '@/components/ui/scroller';
import { formatUsd } from '@/lib/core/money';
import type { CardView, RunView } from '@/lib/owner/views';
import type { CardDetail, CardKind } from '@/lib/supervisor/card-detail';
import { useCardKey } from './use-card-key';

export interface Decidable {
  card: CardView;
  onDecided: (run: RunView) => void;
}

export type CardProps<Kind extends CardKind> = Decidable & { detail: Extract<CardDetail, { kind: Kind }> };

interface CardFrameProps extends Decidable {
  approveLabel: string;
  denyLabel?: string;
  amountLabel?: string;
  /** What approving is bound to, kept in view beside the button. */
  terms?: ReactNode;
  /** Sent with the approval. Until it has some text there is nothing to approve. */
  answer?: string;
  /** What the answer adds to the amount. */
  addedUsd?: number;
  children?: ReactNode;
}

// The next card appears under the pointer, so the second half of a double click must not approve it.
function ignoreRepeatClick(event: MouseEvent) {
  if (event.detail > 1) event.preventDefault();
}

function Approval(props: CardFrameProps & { onDeny: () => void }) {
  const { card, onDecided, approveLabel, denyLabel = 'Deny', amountLabel = 'Up to', answer, onDeny } = props;
  const [amount, setAmount] = useState<string>();
  const approval = useRef<HTMLButtonElement>(null);
  // No one key approves: A only goes to the button.
  useCardKey('a', () => approval.current?.focus());
  useCardKey('d', onDeny);
  return (
    <Form
      action={() => approve({ cardId: card.id, amountUsd: amount, answer })}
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

function Denial({ card, onDecided, denyLabel = 'Deny', onBack }: CardFrameProps & { onBack: () => void }) {
  return (
    <Form
      action={(data) => deny({ cardId: card.id, reason: optionalTextOf(data, 'reason') })}
      onDone={onDecided}
      className="contents"
    >
      <FormError />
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

/** What every card has: its sentence, its recommendation, and buttons that stay in view. */
export function CardFrame(props: CardFrameProps) {
  const { card, children } = props;
  const [denying, setDenying] = useState(false);
  return (
    <>
      <Scroller className="flex min-h-0 flex-col gap-3 px-4 pt-1.5 pb-4 *:shrink-0">
        <div>
          <h2 className="wrap-anywhere font-medium text-[0.9375rem] leading-snug">{card.title}</h2>
          {card.recommendation && <p className="mt-1 text-muted">Recommendation: {card.recommendation}</p>}
        </div>
        <ErrorMessage>{card.problem}</ErrorMessage>
        {children}
      </Scroller>
      {/* Hidden while any part of the card loads: nothing is approved unseen, and no button moves under the pointer. */}
      <footer className="sticky bottom-0 flex flex-col gap-2 rounded-b-lg border-t bg-surface px-4 py-2.5 group-has-data-loading/card:invisible">
        {denying ? (
          <Denial {...props} onBack={() => setDenying(false)} />
        ) : (
          <Approval {...props} onDeny={() => setDenying(true)} />
        )}
      </footer>
    </>
  );
}
