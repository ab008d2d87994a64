import type { CardView, RunView } from '@/lib/owner/views';
import type { CardDetail, CardKind } from '@/lib/supervisor/cards/card-detail';

export interface Decidable {
  card: CardView;
  onDecided: (run: RunView) => void;
}

export type CardProps<Kind extends CardKind> = Decidable & { detail: Extract<CardDetail, { kind: Kind }> };
