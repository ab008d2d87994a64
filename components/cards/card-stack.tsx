'use client';

import clsx from 'clsx';
import { ChevronDown, Maximize2, Minimize2 } from 'lucide-react';
import Link from 'next/link';
import { useState } from 'react';
import { useIsOwner } from '@/components/access/role';
import type { ModelChoice } from '@/components/plan/steering-fields';
import { ScriptedBadge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { IconButton } from '@/components/ui/icon-button';
import { Menu, MenuChoice } from '@/components/ui/menu';
import { oneLine } from '@/lib/core/text';
import type { CardView } from '@/lib/owner/views';
import { CardOfKind } from './card-of-kind';
import type { Decidable } from './card-props';
import { useCardKey } from './use-card-key';

/** These hold a diff or a document, which is easier to judge in the whole window. */
const LONG_KINDS: CardView['kind'][] = ['merge', 'gate'];

const sourceOf = ({ project, need }: CardView): string => (project ? `${project}: ${need}` : need);

interface CardStackProps extends Pick<Decidable, 'onDecided'> {
  /** Open cards, most urgent first. */
  cards: CardView[];
  models: ModelChoice[];
  /** The cards are of several runs, so each says which it is of. */
  namesRuns?: boolean;
}

/** One card at a time, with the rest behind it, to be answered in any order. */
export function CardStack({ cards, models, onDecided, namesRuns }: CardStackProps) {
  // A more urgent card must not slip under the pointer, or replace one that is being answered.
  const [inHandId, setInHandId] = useState<string>();
  const [pickedId, pick] = useState<string>();
  const [largeId, enlarge] = useState<string>();
  const card = cards.find(({ id }) => id === pickedId) ?? cards.find(({ id }) => id === inHandId) ?? cards[0];
  const turn = (by: number) => card && pick(cards.at((cards.indexOf(card) + by) % cards.length)?.id);
  useCardKey('j', () => turn(1));
  useCardKey('k', () => turn(-1));
  const isOwner = useIsOwner();
  if (!card) return null;
  const isLarge = card.id === largeId;

  return (
    <article
      aria-label={`${card.kind} card`}
      onPointerMove={() => setInHandId(card.id)}
      onFocus={() => setInHandId(card.id)}
      onPointerLeave={(event) => event.currentTarget.matches(':focus-within') || setInHandId(undefined)}
      className={clsx(
        'group/card peer/card flex min-h-0 min-w-0 flex-col rounded-lg border border-accent/50 bg-surface shadow-accent/10 shadow-sm',
        isLarge && 'lg:fixed lg:inset-3 lg:top-15 lg:z-20 lg:outline-12 lg:outline-canvas',
      )}
    >
      <header className="flex flex-wrap items-center gap-x-2 gap-y-1 px-4 pt-3 text-muted text-xs">
        <span className="whitespace-nowrap font-medium text-accent">
          {isOwner ? 'Needs you' : 'Needs an owner'} ·{' '}
          <span className="capitalize">{card.kind === 'leave' ? 'permission' : card.kind}</span>
        </span>
        {card.demo && <ScriptedBadge />}
        <span className="w-0 grow truncate max-sm:not-empty:order-last max-sm:not-empty:w-full">
          {namesRuns && (
            <Link
              href={`/runs/${card.runId}`}
              className="underline decoration-line-strong underline-offset-2 hover:text-ink"
            >
              {sourceOf(card)}
            </Link>
          )}
        </span>
        {cards.length > 1 && (
          <Menu
            trigger={
              <Button
                variant="ghost"
                size="small"
                title="Choose another card (J, K)"
                className="-my-1.5 -mr-2 ml-auto"
              >
                {cards.length - 1} more behind it <ChevronDown />
              </Button>
            }
          >
            <MenuChoice
              options={cards.map((each) => ({
                value: each.id,
                label: namesRuns ? `${oneLine(sourceOf(each), 60)} · ${each.title}` : each.title,
              }))}
              value={card.id}
              onChange={pick}
            />
          </Menu>
        )}
        {LONG_KINDS.includes(card.kind) && (
          <IconButton
            label={isLarge ? 'Shrink the card' : 'Enlarge the card'}
            Icon={isLarge ? Minimize2 : Maximize2}
            onClick={() => enlarge(isLarge ? undefined : card.id)}
            className="-my-1.5 -mr-2 max-lg:hidden"
          />
        )}
      </header>
      <CardOfKind key={card.id} card={card} models={models} onDecided={onDecided} />
    </article>
  );
}
