import { CodeBlock } from '@/components/ui/code';
import { Disclosure } from '@/components/ui/disclosure';
import { shortCommit } from '@/components/ui/format';
import { oneLine, plural } from '@/lib/core/text';
import type { CalibrationView } from '@/lib/owner/calibration-view';

export function DroppedCommits({ dropped }: Pick<CalibrationView, 'dropped'>) {
  return dropped.map(({ reason, why, commits }) => (
    <Disclosure key={reason} summary={`${plural(commits.length, 'commit')} dropped: ${why}`}>
      <ul className="flex flex-col gap-1 pl-5">
        {commits.map(({ commit, need, output }) => (
          <li key={commit}>
            <span className="font-mono text-muted text-xs">{shortCommit(commit)}</span> {oneLine(need, 120)}
            {output && <CodeBlock>{output}</CodeBlock>}
          </li>
        ))}
      </ul>
    </Disclosure>
  ));
}
