import { discountPercent } from './discount.js';
import { dueDate } from './due-date.js';
import { taxOn } from './tax.js';

function lineCents({ unitCents, quantity }) {
  return Math.round((unitCents * quantity * (100 - discountPercent(quantity))) / 100);
}

export function createInvoice({ issuedOn, netDays, taxPercent, lines }) {
  const subtotalCents = lines.reduce((sum, line) => sum + lineCents(line), 0);
  const taxCents = taxOn(subtotalCents, taxPercent);
  return { subtotalCents, taxCents, totalCents: subtotalCents + taxCents, dueOn: dueDate(issuedOn, netDays) };
}
