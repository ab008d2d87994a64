import type { RunView } from '@/lib/owner/views';
import type { DeployDetail, MergeDetail } from '@/lib/supervisor/delivery/types';
import { deployState } from '@/lib/supervisor/delivery/wording';
import { testGroups } from '@/lib/verify/compare-tests';
import type { Evidence } from '@/lib/verify/types';
import { checksToJudge, describeBaseline, VERDICT_LABELS, verdictOf } from '@/lib/verify/verdict';
import { indent, lines, paragraphs } from './layout';

const NAMES_SHOWN = 20;

/** What the referee found, and then test by test. */
export function describeChecks(evidence: Evidence, namesShown = NAMES_SHOWN): string {
  const { before, after } = evidence;
  if (!after) return before ? `The referee ${describeBaseline(before)}` : '';
  const { result, reason } = verdictOf(evidence);
  const groups = (testGroups(evidence) ?? []).map(({ label, names }) => {
    const more = names.length - namesShown;
    const listed = lines(names.slice(0, namesShown).join('\n'), more > 0 && `and ${more} more`);
    return indent(`${names.length} ${label}:\n${indent(listed)}`);
  });
  return lines(`Referee: ${VERDICT_LABELS[result]}. ${reason}`, ...groups);
}

export function describeMerge(detail: MergeDetail, cardId: string): string {
  const checks = checksToJudge(detail);
  const list = (files: MergeDetail['files']) =>
    files.map(({ path, added, removed }) => `${path}  +${added} -${removed}`).join('\n');
  const changedChecks = detail.files.filter(({ path }) => checks.includes(path));
  return paragraphs(
    lines(...detail.notes),
    changedChecks.length > 0 && `Changes to the checks:\n${indent(list(changedChecks))}`,
    lines(
      list(detail.files.filter(({ path }) => !checks.includes(path))),
      detail.conflicts.length > 0 && `Conflicts with ${detail.branch} in: ${detail.conflicts.join(', ')}`,
    ),
    detail.after && describeChecks(detail),
    lines(
      `Read it with: headcount review ${cardId}`,
      `In place of merging: headcount branch|pull-request|send-back ${cardId}`,
      `If the work is wrong: headcount deny ${cardId} --wrong --reason "…"`,
    ),
  );
}

export const describeDeploy = ({ commit, command, check, last }: DeployDetail): string =>
  paragraphs(
    lines(
      `As you, outside the sandbox, in a clean copy of ${commit}:`,
      `$ ${command}`,
      'Then the live check:',
      `$ ${check}`,
    ),
    last &&
      lines(deployState(last), indent(last.output), 'To run only the check, approve with --answer check.'),
  );

/** What has become of the result. */
export function describeDelivery({ mergedAs, delivery }: RunView): string {
  const { published, deploy } = delivery ?? {};
  return lines(
    published &&
      `On the branch ${published.branch}${published.pullRequest ? `: ${published.pullRequest}` : '.'}`,
    mergedAs && `Merged as ${mergedAs.slice(0, 12)}.`,
    deploy && deployState(deploy.last),
  );
}
