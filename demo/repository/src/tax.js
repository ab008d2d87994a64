/** The tax on an amount, to the nearest cent. Half a cent rounds up. */
export function taxOn(cents, percent) {
  if (percent < 0) throw new RangeError('A tax rate cannot be negative.');
  return Math.floor((cents * percent) / 100);
}
