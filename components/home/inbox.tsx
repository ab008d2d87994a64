'use client';

import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { CardStack } from '@/components/cards/card-stack';
import type { ModelChoice } from '@/components/plan/steering-fields';
import type { CardView } from '@/lib/owner/views';

interface InboxProps {
  cards: CardView[];
  /** The need of each run that has a card, by the run's id. */
  needs: Record<string, string>;
  models: ModelChoice[];
}

export function Inbox({ cards, needs, models }: InboxProps) {
  const router = useRouter();
  return (
    <div className="flex flex-col lg:max-h-[70vh]">
      <CardStack
        cards={cards}
        models={models}
        onDecided={() => router.refresh()}
        renderSource={({ runId }) => (
          <Link
            href={`/runs/${runId}`}
            className="underline decoration-line-strong underline-offset-2 hover:text-ink"
          >
            {needs[runId]}
          </Link>
        )}
      />
    </div>
  );
}
