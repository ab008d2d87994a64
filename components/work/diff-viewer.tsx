import { ChevronRight } from 'lucide-react';
import { Fragment, useMemo, useState } from 'react';
import { Decoration, Diff as DiffTable, Hunk, parseDiff } from 'react-diff-view';
import { useTokens } from '@/components/patch/use-tokens';
import 'react-diff-view/style/index.css';
import { Callout } from '@/components/ui/callout';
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
    <DiffTable
      viewType="unified"
      diffType="modify"
      hunks={hunks}
      tokens={tokens}
      className="border-t text-xs"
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
  );
}

function FileDiff({ file, patch, unfolded }: { file: FileChange; patch: string | null; unfolded: boolean }) {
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
        <span className="wrap-anywhere flex-1">{nameOf(file)}</span>
        <span className="font-sans text-muted">{remarksOn(file).join(' · ')}</span>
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

export default function DiffViewer({ diff, first = [] }: { diff: Diff; first?: string[] }) {
  const { files } = leadingWith(diff, first);
  return (
    <div className="flex flex-col gap-2">
      {diff.truncated && (
        <Callout tone="warn">
          This change is too large to show whole: every file is listed, but not every line.
        </Callout>
      )}
      <ul aria-label="Changed files" className="flex flex-col gap-2">
        {files.map((file, index) => (
          <FileDiff
            key={nameOf(file)}
            file={file}
            patch={patchOf(diff, file)}
            unfolded={
              !file.folded && index < MAX_UNFOLDED_FILES && file.added + file.removed <= MAX_UNFOLDED_LINES
            }
          />
        ))}
      </ul>
    </div>
  );
}
