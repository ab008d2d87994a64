'use client';

import { useRouter } from 'next/navigation';
import { CardStack } from '@/components/cards/card-stack';
import type { ModelChoice } from '@/components/plan/steering-fields';
import type { CardView } from '@/lib/owner/views';

interface InboxProps {
  cards: CardView[];
  models: ModelChoice[];
}

export function Inbox({ cards, models }: InboxProps) {
  const router = useRouter();
  return (
    <div className="flex flex-col lg:max-h-[70vh]">
      <CardStack cards={cards} models={models} onDecided={() => router.refresh()} namesRuns />
    </div>
  );
}
