/** A keyboard shortcut, shown only where there is likely to be a keyboard. */
export function Key({ children }: { children: string }) {
  return (
    <kbd
      aria-hidden
      className="pointer-coarse:hidden rounded border border-current/30 px-1 font-sans text-[0.6875rem] leading-4 max-sm:hidden"
    >
      {children}
    </kbd>
  );
}
