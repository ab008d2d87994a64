import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { useMemo } from 'react';
import { Diff, parseDiff } from 'react-diff-view';
import 'react-diff-view/style/index.css';
import { CodeBlock } from '@/components/ui/code';
import '@/components/work/diff-viewer.css';
import { useTokens } from './use-tokens';

const MOST_CHANGED_LINES = 1000;

const asLines = (text: string) => (text === '' || text.endsWith('\n') ? text : `${text}\n`);

function hunksOf(before: string, after: string) {
  const options = { headerOptions: FILE_HEADERS_ONLY, maxEditLength: MOST_CHANGED_LINES };
  const patch = createTwoFilesPatch('a/file', 'b/file', asLines(before), asLines(after), '', '', options);
  return (patch && parseDiff(patch)[0]?.hunks) || [];
}

/** One piece of a file, replaced. It has no line numbers, since an edit does not say where it falls. */
export default function EditViewer({ path, before, after }: { path: string; before: string; after: string }) {
  const hunks = useMemo(() => hunksOf(before, after), [before, after]);
  const tokens = useTokens(path, hunks);
  if (hunks.length === 0) return <CodeBlock>{after}</CodeBlock>;
  return (
    <div className="overflow-hidden rounded-md border">
      <Diff viewType="unified" diffType="modify" gutterType="none" hunks={hunks} tokens={tokens} />
    </div>
  );
}
