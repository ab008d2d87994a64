'use client';

import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useIsOwner } from '@/components/access/role';
import type { ModelChoice } from '@/components/plan/steering-fields';
import { ScriptedBadge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Menu, MenuChoice } from '@/components/ui/menu';
import type { CardView } from '@/lib/owner/views';
import { CardOfKind } from './card-of-kind';
import type { Decidable } from './card-props';
import { useCardKey } from './use-card-key';

interface CardStackProps extends Pick<Decidable, 'onDecided'> {
  /** Open cards, most urgent first. */
  cards: CardView[];
  models: ModelChoice[];
  renderSource?: (card: CardView) => ReactNode;
}

/** One card at a time, with the rest behind it, to be answered in any order. */
export function CardStack({ cards, models, onDecided, renderSource }: CardStackProps) {
  // A more urgent card must not slip under the pointer, or replace one that is being answered.
  const [inHandId, setInHandId] = useState<string>();
  const [pickedId, pick] = useState<string>();
  const card = cards.find(({ id }) => id === pickedId) ?? cards.find(({ id }) => id === inHandId) ?? cards[0];
  const turn = (by: number) => card && pick(cards.at((cards.indexOf(card) + by) % cards.length)?.id);
  useCardKey('j', () => turn(1));
  useCardKey('k', () => turn(-1));
  const isOwner = useIsOwner();
  if (!card) return null;

  return (
    <article
      aria-label={`${card.kind} card`}
      onPointerMove={() => setInHandId(card.id)}
      onFocus={() => setInHandId(card.id)}
      onPointerLeave={(event) => event.currentTarget.matches(':focus-within') || setInHandId(undefined)}
      className="group/card flex min-h-0 min-w-0 flex-col rounded-lg border border-accent/50 bg-surface shadow-accent/10 shadow-sm"
    >
      <header className="flex items-center gap-2 px-4 pt-3 text-muted text-xs">
        <span className="whitespace-nowrap font-medium text-accent">
          {isOwner ? 'Needs you' : 'Needs an owner'} · <span className="capitalize">{card.kind}</span>
        </span>
        {card.demo && <ScriptedBadge />}
        <span className="min-w-0 flex-1 truncate">{renderSource?.(card)}</span>
        {cards.length > 1 && (
          <Menu
            trigger={
              <Button
                variant="ghost"
                size="small"
                title="Choose another card (J, K)"
                className="-my-1.5 -mr-2"
              >
                {cards.length - 1} more behind it <ChevronDown />
              </Button>
            }
          >
            <MenuChoice
              options={cards.map(({ id, title }) => ({ value: id, label: title }))}
              value={card.id}
              onChange={pick}
            />
          </Menu>
        )}
      </header>
      <CardOfKind key={card.id} card={card} models={models} onDecided={onDecided} />
    </article>
  );
}
