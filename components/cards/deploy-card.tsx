import { useState } from 'react';
import { ForOwners } from '@/components/access/role';
import { Callout } from '@/components/ui/callout';
import { Code, CodeBlock } from '@/components/ui/code';
import { Labelled } from '@/components/ui/facts';
import { shortCommit } from '@/components/ui/format';
import { deployState } from '@/lib/supervisor/delivery/wording';
import { CardFrame } from './card-frame';
import type { CardProps } from './card-props';

export function DeployCard({
  detail: { commit, command, check, last, changedScripts = [] },
  ...frame
}: CardProps<'deploy'>) {
  const [checksOnly, setChecksOnly] = useState(last?.step === 'check');
  const terms = (
    <>
      Runs as you, outside the sandbox, on exactly <Code>{shortCommit(commit)}</Code>
    </>
  );
  return (
    <CardFrame
      {...frame}
      approveLabel={checksOnly ? 'Check again' : 'Deploy'}
      denyLabel="Not now"
      answer={checksOnly ? 'check' : undefined}
      terms={terms}
    >
      {changedScripts.length > 0 && (
        <Callout tone="warn" className="wrap-anywhere">
          Agents changed what these commands run: <Code>{changedScripts.join(', ')}</Code>
        </Callout>
      )}
      {last && <Callout tone="bad">{deployState(last)}</Callout>}
      {last?.output && (
        <Labelled label="Its output">
          <CodeBlock>{last.output}</CodeBlock>
        </Labelled>
      )}
      {last && (
        <ForOwners>
          <label className="flex items-center gap-2">
            <input
              type="checkbox"
              checked={checksOnly}
              onChange={(event) => setChecksOnly(event.target.checked)}
            />
            Run only the live check
          </label>
        </ForOwners>
      )}
      <Labelled label="Deploy command">
        <CodeBlock>{command}</CodeBlock>
      </Labelled>
      <Labelled label="Live check">
        <CodeBlock>{check}</CodeBlock>
      </Labelled>
    </CardFrame>
  );
}
