import type { DeliveryCard as Detail } from '@/lib/supervisor/delivery/types';
import type { CardProps } from './card-frame';
import { DeployCard } from './deploy-card';
import { MergeCard } from './merge-card';

export function DeliveryCard({ detail, ...frame }: CardProps<Detail['kind']>) {
  return detail.kind === 'merge' ? (
    <MergeCard {...frame} detail={detail} />
  ) : (
    <DeployCard {...frame} detail={detail} />
  );
}
