import clsx from 'clsx';
import { Plus, X } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { IconButton } from '@/components/ui/icon-button';

interface RowsFieldProps<Column extends string> {
  /** What one row is, such as "variable". */
  noun: string;
  label: string;
  hint: string;
  columns: Record<Column, ComponentProps<'input'> & { title: string }>;
  rows: Record<Column, string>[];
  onChange(rows: Record<Column, string>[]): void;
}

/** A list that grows and shrinks, with a few inputs to a row. */
export function RowsField<Column extends string>(props: RowsFieldProps<Column>) {
  const { noun, label, hint, columns, rows, onChange } = props;
  const names = Object.keys(columns) as Column[];
  const blank = Object.fromEntries(names.map((name) => [name, ''])) as Record<Column, string>;
  return (
    <fieldset className="flex min-w-0 flex-col items-start gap-1.5">
      <legend className="font-medium">{label}</legend>
      <p className="text-muted text-xs">{hint}</p>
      {rows.map((row, index) => (
        <div key={index} className="flex w-full gap-1.5 max-sm:mb-2">
          <div className="flex min-w-0 flex-1 flex-wrap gap-1.5">
            {names.map((name) => {
              const { title, className = 'grow-3 basis-40', ...input } = columns[name];
              return (
                <Input
                  key={name}
                  aria-label={`${title} of ${noun} ${index + 1}`}
                  title={title}
                  placeholder={title}
                  value={row[name]}
                  onChange={({ target }) => onChange(rows.with(index, { ...row, [name]: target.value }))}
                  className={clsx('w-0 font-mono', className)}
                  {...input}
                />
              );
            })}
          </div>
          <IconButton
            label={`Remove ${noun} ${index + 1}`}
            onClick={() => onChange(rows.toSpliced(index, 1))}
            Icon={X}
          />
        </div>
      ))}
      <Button size="small" onClick={() => onChange([...rows, blank])}>
        <Plus /> Add {noun}
      </Button>
    </fieldset>
  );
}
