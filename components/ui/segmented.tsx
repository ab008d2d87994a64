import { useId } from 'react';

interface SegmentedProps<Value extends string> {
  label: string;
  options: readonly Value[];
  value: Value;
  onChange: (value: Value) => void;
}

/** A choice among a few words. Radio buttons underneath, so arrow keys work. */
export function Segmented<Value extends string>({ label, options, value, onChange }: SegmentedProps<Value>) {
  const group = useId();
  return (
    <div
      role="radiogroup"
      aria-label={label}
      className="inline-flex h-8 w-fit shrink-0 rounded-md bg-subtle p-0.5"
    >
      {options.map((option) => (
        <label
          key={option}
          className="relative flex items-center rounded-[5px] px-2.5 font-medium text-muted capitalize outline-accent hover:text-ink has-checked:bg-surface has-checked:text-ink has-checked:ring-1 has-checked:ring-line-strong/70 has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={group}
            checked={option === value}
            onChange={() => onChange(option)}
            className="absolute inset-0 size-full cursor-pointer appearance-none outline-none"
          />
          {option}
        </label>
      ))}
    </div>
  );
}
