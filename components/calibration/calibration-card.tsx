import { CardFrame } from '@/components/cards/card-frame';
import type { CardProps } from '@/components/cards/card-props';

/** A calibration's plan card. It has no chance of success to show, and no other shape to switch to. */
export function CalibrationCard({ detail: { plan }, ...frame }: CardProps<'plan'>) {
  return (
    <CardFrame {...frame} approveLabel="Approve calibration" amountLabel="Cap">
      <ul className="list-disc pl-4">
        {plan.reasons.map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
      </ul>
    </CardFrame>
  );
}
