import { useId } from 'react';
import { formatUsd } from '@/lib/core/money';
import type { Extra } from '@/lib/supervisor/cards/card-detail';
import { Choice } from './choice';

interface ExtrasProps {
  extras: Extra[];
  chosen: Extra | undefined;
  onChange: (extra: Extra | undefined) => void;
}

/** What the owner can add to a plan, each with its price. */
export function Extras({ extras, chosen, onChange }: ExtrasProps) {
  const group = useId();
  return (
    <div role="radiogroup" aria-label="Extras" className="flex flex-col gap-1.5">
      <Choice name={group} checked={!chosen} onChange={() => onChange(undefined)}>
        <span className="font-medium">The plan alone</span>
      </Choice>
      {extras.map((extra) => (
        <Choice
          key={extra.pattern}
          name={group}
          checked={extra.pattern === chosen?.pattern}
          onChange={() => onChange(extra)}
        >
          <span className="flex flex-wrap justify-between gap-x-3">
            <span className="font-medium">{extra.label}</span>{' '}
            <span className="text-muted">adds {formatUsd(extra.extraUsd)} to the cap</span>
          </span>{' '}
          <span className="text-muted">{extra.text}</span>
        </Choice>
      ))}
    </div>
  );
}
