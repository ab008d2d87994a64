import type { RunView } from '@/lib/owner/views';
import type { DeployDetail, MergeDetail } from '@/lib/supervisor/delivery/types';
import { deployState } from '@/lib/supervisor/delivery/wording';
import { testGroups } from '@/lib/verify/compare-tests';
import type { Evidence } from '@/lib/verify/types';
import { checksToJudge, describeBaseline, VERDICT_LABELS, verdictOf } from '@/lib/verify/verdict';
import { nameOf, remarksOn } from '@/lib/workspace/patch';
import type { FileChange } from '@/lib/workspace/types';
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
  const describeFile = (file: FileChange) =>
    [`${nameOf(file)}  +${file.added} -${file.removed}`, ...remarksOn(file)].join(', ');
  const list = (files: FileChange[]) => files.map(describeFile).join('\n');
  const changedChecks = detail.files.filter(({ path }) => checks.includes(path));
  return paragraphs(
    lines(...detail.notes),
    changedChecks.length > 0 && `Changes to the checks:\n${indent(list(changedChecks))}`,
    lines(
      list(detail.files.filter(({ path }) => !checks.includes(path))),
      detail.conflicts.length > 0 && `Conflicts with ${detail.branch} in: ${detail.conflicts.join(', ')}`,
    ),
    detail.after ? describeChecks(detail) : 'No referee checked this work, so it is unverified.',
    detail.report &&
      `${detail.assignmentId ? 'Evidence and verdict' : 'The team’s own account'}:\n${indent(detail.report)}`,
    `Merges exactly the files of ${detail.commit.slice(0, 7)} into ${detail.branch}, as:\n${indent(detail.message ?? detail.title)}`,
    lines(
      `Read it with: headcount review ${cardId}`,
      `In place of merging: headcount branch|pull-request|send-back ${cardId}`,
      `If the work is wrong: headcount deny ${cardId} --wrong --reason "…"`,
    ),
  );
}

export const describeDeploy = ({ commit, command, check, last, changedScripts = [] }: DeployDetail): string =>
  paragraphs(
    changedScripts.length > 0 && `Agents changed what these commands run: ${changedScripts.join(', ')}`,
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
