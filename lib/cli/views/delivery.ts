import type { RunView } from '@/lib/owner/views';
import type { DeployDetail, MergeDetail } from '@/lib/supervisor/delivery/types';
import { type Checks, deployState, findingOf, testGroups } from '@/lib/supervisor/delivery/wording';
import { indent, lines, paragraphs } from './layout';

const NAMES_SHOWN = 20;

/** What the referee found, and then test by test. */
export function describeChecks(checks: Checks, namesShown = NAMES_SHOWN): string {
  const { before } = checks;
  const baseline = before ? ` (it ${before.result === 'pass' ? 'passed' : 'failed'} before the work)` : '';
  const groups = (testGroups(checks) ?? []).map(({ label, names }) => {
    const more = names.length - namesShown;
    const listed = lines(names.slice(0, namesShown).join('\n'), more > 0 && `and ${more} more`);
    return indent(`${names.length} ${label}:\n${indent(listed)}`);
  });
  return lines(`Referee: ${findingOf(checks)}${baseline}.`, ...groups);
}

export const describeMerge = (detail: MergeDetail, cardId: string): string =>
  paragraphs(
    lines(...detail.notes),
    lines(
      detail.files.map(({ path, added, removed }) => `${path}  +${added} -${removed}`).join('\n'),
      detail.conflicts.length > 0 && `Conflicts with ${detail.branch} in: ${detail.conflicts.join(', ')}`,
    ),
    detail.after && describeChecks(detail),
    lines(
      `Read it with: headcount review ${cardId}`,
      `In place of merging: headcount branch|pull-request|send-back ${cardId}`,
    ),
  );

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
