import { ChevronRight } from 'lucide-react';
import { Fragment, useMemo, useState } from 'react';
import { Decoration, Diff as DiffTable, Hunk, parseDiff } from 'react-diff-view';
import { useTokens } from '@/components/patch/use-tokens';
import 'react-diff-view/style/index.css';
import { Callout } from '@/components/ui/callout';
import { Scroller } from '@/components/ui/scroller';
import { leadingWith, nameOf, patchOf, remarksOn } from '@/lib/workspace/patch';
import type { Diff, FileChange } from '@/lib/workspace/types';
import { useLineComments } from './use-line-comments';
import './diff-viewer.css';

// Past these a file starts folded, so that a huge change does not freeze the page.
const MAX_UNFOLDED_FILES = 15;
const MAX_UNFOLDED_LINES = 400;

const Remark = ({ children }: { children: string }) => (
  <p className="border-t px-3 py-2 text-muted">{children}</p>
);

function FilePatch({ path, patch }: { path: string; patch: string }) {
  const hunks = useMemo(() => parseDiff(patch).flatMap((part) => part.hunks), [patch]);
  const commenting = useLineComments(path, hunks);
  const tokens = useTokens(path, hunks);
  if (hunks.length === 0) return <Remark>No lines to show.</Remark>;
  return (
    <Scroller className="file-patch border-t">
      <DiffTable
        viewType="unified"
        diffType="modify"
        hunks={hunks}
        tokens={tokens}
        className="text-xs"
        {...commenting}
      >
        {(hunks) =>
          hunks.map((hunk) => (
            <Fragment key={hunk.content}>
              <Decoration className="bg-subtle/60 text-muted">
                <div className="truncate px-3 py-0.5">{hunk.content}</div>
              </Decoration>
              <Hunk hunk={hunk} />
            </Fragment>
          ))
        }
      </DiffTable>
    </Scroller>
  );
}

interface FileDiffProps {
  file: FileChange;
  patch: string | null;
  remarks: string[];
  unfolded: boolean;
}

function FileDiff({ file, patch, remarks, unfolded }: FileDiffProps) {
  const [open, setOpen] = useState(unfolded);
  return (
    <li className="overflow-hidden rounded-md border bg-surface">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="group flex w-full items-center gap-1.5 px-2 py-1.5 text-left font-mono text-xs -outline-offset-2 hover:bg-subtle"
      >
        <ChevronRight className="size-3.5 shrink-0 text-muted group-aria-expanded:rotate-90" />
        <span className="flex flex-1 flex-wrap justify-between gap-x-2">
          <span className="wrap-anywhere">{nameOf(file)}</span>
          <span className="font-sans text-muted">{remarks.join(' · ')}</span>
        </span>
        <span className="text-good">+{file.added}</span>
        <span className="text-bad">−{file.removed}</span>
      </button>
      {open && patch && <FilePatch path={file.path} patch={patch} />}
      {open && !patch && (
        <Remark>Too large to show here. To read it, make a copy with headcount checkout.</Remark>
      )}
    </li>
  );
}

interface DiffViewerProps {
  diff: Diff;
  label?: string;
  /** Source files that are listed for the tests in them. They follow the other files. */
  inSource?: string[];
}

export default function DiffViewer({ diff, label = 'Changed files', inSource = [] }: DiffViewerProps) {
  const holdsTests = ({ path }: FileChange) => inSource.includes(path);
  const files = leadingWith(diff, []).files.toSorted(
    (one, other) => Number(holdsTests(one)) - Number(holdsTests(other)),
  );
  return (
    <div className="flex flex-col gap-2">
      {diff.truncated && (
        <Callout tone="warn">
          This change is too large to show whole: every file is listed, but not every line.
        </Callout>
      )}
      <ul aria-label={label} className="flex flex-col gap-2">
        {files.map((file, index) => (
          <FileDiff
            key={nameOf(file)}
            file={file}
            patch={patchOf(diff, file)}
            remarks={[...(holdsTests(file) ? ['source that holds tests'] : []), ...remarksOn(file)]}
            unfolded={
              !file.folded && index < MAX_UNFOLDED_FILES && file.added + file.removed <= MAX_UNFOLDED_LINES
            }
          />
        ))}
      </ul>
    </div>
  );
}
