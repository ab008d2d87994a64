import type { ReactNode } from 'react';
import { ForOwners } from '@/components/access/role';
import { ErrorMessage } from '@/components/ui/callout';
import { Scroller } from '@/components/ui/scroller';
import { type AnswerProps, CardAnswers } from './card-answers';

/** What every card has: its sentence, its recommendation, and buttons that stay in view. */
export function CardFrame({ children, ...answers }: AnswerProps & { children?: ReactNode }) {
  const { card } = answers;
  return (
    <>
      <Scroller className="flex min-h-0 grow flex-col gap-3 px-4 pt-1.5 pb-4 *:shrink-0">
        <div>
          <h2 className="wrap-anywhere font-medium text-[0.9375rem] leading-snug">{card.title}</h2>
          {card.recommendation && <p className="mt-1 text-muted">Recommendation: {card.recommendation}</p>}
        </div>
        <ErrorMessage>{card.problem}</ErrorMessage>
        {children}
      </Scroller>
      {/* Hidden while any part of the card loads: nothing is approved unseen, and no button moves under the pointer. */}
      <footer className="sticky bottom-0 flex flex-col gap-2 rounded-b-lg border-t bg-surface px-4 py-2.5 group-has-data-loading/card:invisible">
        <ForOwners otherwise={<p className="text-muted">Only an owner can answer this card.</p>}>
          <CardAnswers {...answers} />
        </ForOwners>
      </footer>
    </>
  );
}
