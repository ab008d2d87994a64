import { formatUsd } from '@/lib/core/money';
import type { CardView } from '@/lib/owner/views';
import { describeDeploy, describeMerge } from './delivery';
import { indent, lines, paragraphs } from './layout';
import { describePlan } from './plan';
import { describeStrays } from './strays';

/** What the owner must see before deciding, beyond the title. */
function describeDetail({ detail, id, runId, title }: CardView): string | null {
  switch (detail.kind) {
    case 'plan':
      return paragraphs(
        describePlan(detail.plan),
        ...detail.extras.map(
          ({ pattern, label, text, extraUsd }) =>
            `${label} (adds ${formatUsd(extraUsd)}; approve with --answer ${pattern}):\n${indent(text)}`,
        ),
      );
    case 'hire':
      return detail.need;
    case 'budget':
      return lines(...detail.holds.map(({ handle, handover }) => `@${handle}: ${handover}`), detail.buys);
    case 'question':
      return lines(
        !title.includes(detail.question) && detail.question,
        ...detail.options.map((option) => `- ${option}`),
      );
    case 'command':
      return `$ ${detail.command}`;
    case 'host':
      return detail.url;
    case 'retry':
      return paragraphs(
        detail.cause,
        lines(
          detail.ignoredFiles &&
            `To copy ${detail.ignoredFiles.join(', ')} into every checkout: headcount approve ${id} --answer copy`,
          detail.isGap && `To go on as it is: headcount approve ${id} --answer go-on`,
        ),
      );
    case 'leave':
      return detail.text;
    case 'gate':
      return paragraphs(
        detail.text,
        detail.patch,
        ...(detail.choices ?? []).map(({ label, text, patch }) => lines(`${label}: ${text}`, patch)),
      );
    case 'merge':
      return paragraphs(describeStrays(detail, runId), describeMerge(detail, id));
    case 'deploy':
      return describeDeploy(detail);
    default:
      return null;
  }
}

export function describeCard(card: CardView): string {
  const detail = describeDetail(card);
  const takesAnswer = card.kind === 'question' || (card.detail.kind === 'gate' && card.detail.choices);
  const approval = takesAnswer ? ' --answer "…"' : '';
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

const sourceOf = ({ runId, project, need }: CardView): string =>
  `${runId}${project ? ` in ${project}` : ''}: ${need}`;

export const describeCards = (cards: CardView[]): string =>
  cards.length === 0
    ? 'Nothing is waiting for you.'
    : cards.map((card) => lines(sourceOf(card), describeCard(card))).join('\n\n');
