import clsx from 'clsx';

/** A thin bar, filled by `value` of `max`. The figure itself stands beside it as text. */
export function Meter({ value, max, className }: { value: number; max: number; className?: string }) {
  return (
    <span aria-hidden className={clsx('block h-1.5 overflow-hidden rounded-full bg-line', className)}>
      <span
        className="block h-full rounded-full bg-accent"
        style={{ width: `${max > 0 ? (100 * value) / max : 0}%` }}
      />
    </span>
  );
}
