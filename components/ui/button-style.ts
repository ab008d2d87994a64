import clsx from 'clsx';

const VARIANTS = {
  primary: 'bg-accent text-on-accent hover:bg-accent/90',
  secondary: 'border border-line-strong/70 bg-surface hover:bg-subtle',
  ghost: 'text-muted hover:bg-subtle hover:text-ink',
  danger: 'border border-line-strong/70 bg-surface text-bad hover:bg-bad/10',
};

const SIZES = {
  regular: 'h-8 px-3 pointer-coarse:h-10',
  small: 'h-7 px-2.5 text-xs pointer-coarse:h-9',
  icon: 'size-7 pointer-coarse:size-9',
};

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

/** Also for what only looks like a button, such as a download. */
export const buttonStyle = ({ variant = 'secondary', size = 'regular' }: ButtonLook = {}): string =>
  clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium motion-safe:transition-colors disabled:opacity-55 [&_svg]:size-3.5',
    SIZES[size],
    VARIANTS[variant],
  );
