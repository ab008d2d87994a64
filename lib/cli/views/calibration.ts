import { formatUsd } from '@/lib/core/money';
import { oneLine, plural } from '@/lib/core/text';
import type { CalibrationView } from '@/lib/owner/calibration-view';
import { describeChance, indent, lines, paragraphs, percent, table } from './layout';

const headline = ({ commit, need }: CalibrationView['tasks'][number]) =>
  `${commit.slice(0, 7)}  ${oneLine(need, 90)}`;

/** With `everything`, each need in full and each dropped commit. */
export function describeCalibration(view: CalibrationView, { everything = false } = {}): string {
  const { search, tasks, dropped, run, findings, models } = view;
  if (!search) return 'This history has not been searched. Start with `headcount calibrate find`.';
  const taskLines = tasks.map((task) =>
    lines(
      `${headline(task)}${task.droppedByOwner ? '  (dropped by you)' : ''}`,
      everything && indent(lines(task.need, `Tests: ${task.tests.join(', ')}`)),
    ),
  );
  const dropLines = dropped.map(({ why, commits }) =>
    lines(
      `${plural(commits.length, 'commit')} dropped: ${why}`,
      ...(everything ? commits : []).map((each) =>
        indent(lines(headline(each), each.output && indent(each.output))),
      ),
    ),
  );
  return paragraphs(
    search.summary,
    lines(...taskLines),
    lines(
      ...dropLines,
      !everything && dropped.length > 0 && 'See each with `headcount calibrate show --all`.',
    ),
    run && lines(`Calibration ${run.id} is ${run.status}.`, run.progress),
    findings?.sentence,
    findings &&
      table(
        ['shape', 'tasks', 'solved', 'cost a task'],
        findings.standings.map((each) => [
          each.label,
          String(each.tasks),
          describeChance(each.success),
          formatUsd(each.costUsd),
        ]),
      ),
    findings &&
      lines(
        ...findings.advice.map(
          ({ care, use, sure, saving, toSettle }) =>
            `${care}: ${use}, ${percent(sure)} sure. ${saving} ${toSettle}`,
        ),
      ),
    lines(
      ...models
        .filter(({ isNew }) => isNew)
        .map(
          ({ id, label }) =>
            `${label} is new. Run the saved tasks on it alone with \`headcount calibrate start --shape ${id}\`.`,
        ),
    ),
  );
}
