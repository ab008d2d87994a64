import type { CardView } from '@/lib/owner/views';
import { indent, lines, paragraphs } from './layout';
import { describePlan } from './plan';

/** What the owner must see before deciding, beyond the title. */
function describeDetail({ detail, runId }: CardView): string | null {
  switch (detail.kind) {
    case 'plan':
      return describePlan(detail.plan);
    case 'hire':
      return detail.need;
    case 'budget':
      return lines(...detail.holds.map(({ handle, handover }) => `@${handle}: ${handover}`), detail.buys);
    case 'question':
      return lines(detail.question, ...detail.options.map((option) => `- ${option}`));
    case 'command':
      return `$ ${detail.command}`;
    case 'host':
      return detail.url;
    case 'retry':
      return detail.cause;
    case 'merge':
      return lines(
        ...detail.files.map(({ path, added, removed }) => `${path}  +${added} -${removed}`),
        detail.after &&
          `Referee: ${detail.before?.result ?? 'not run'} before, ${detail.after.result} after.`,
        `Read it with: headcount diff ${runId}`,
      );
    default:
      return null;
  }
}

export function describeCard(card: CardView): string {
  const detail = describeDetail(card);
  const approval = card.kind === 'question' ? ' --answer "…"' : '';
  return lines(
    `${card.demo ? '(scripted) ' : ''}${card.title}`,
    indent(
      paragraphs(
        detail && !card.title.includes(detail) && detail,
        lines(
          card.problem && `The last approval did not go through: ${card.problem}`,
          `Recommended: ${card.recommendation}`,
        ),
        lines(`headcount approve ${card.id}${approval}`, `headcount deny ${card.id}`),
      ),
    ),
  );
}

export const describeCards = (cards: CardView[]): string =>
  cards.length === 0 ? 'Nothing is waiting for you.' : cards.map(describeCard).join('\n\n');
