const WEEKEND = new Set([6, 7]);

/** The day payment is due. One that falls on a weekend moves to the Monday after. */
export function dueDate(issuedOn, netDays) {
  const date = new Date(`${issuedOn}T00:00:00Z`);
  date.setUTCDate(date.getUTCDate() + netDays);
  while (WEEKEND.has(date.getUTCDay())) date.setUTCDate(date.getUTCDate() + 1);
  return date.toISOString().slice(0, 10);
}
