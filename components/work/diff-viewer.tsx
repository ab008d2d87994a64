import { ChevronRight } from 'lucide-react';
import { Fragment, useMemo, useState } from 'react';
import { Decoration, Diff as DiffTable, type FileData, Hunk, parseDiff } from 'react-diff-view';
import { useTokens } from '@/components/patch/use-tokens';
import 'react-diff-view/style/index.css';
import { Callout } from '@/components/ui/callout';
import type { Diff, FileChange } from '@/lib/workspace/types';
import { useLineComments } from './use-line-comments';
import './diff-viewer.css';

// Past these a file starts folded, so that a huge change does not freeze the page.
const MAX_UNFOLDED_FILES = 15;
const MAX_UNFOLDED_LINES = 400;

function FilePatch({ path, patch }: { path: string; patch: FileData | undefined }) {
  const commenting = useLineComments(path, patch?.hunks ?? []);
  const tokens = useTokens(path, patch?.hunks ?? []);
  if (!patch?.hunks.length) return <p className="border-t px-3 py-2 text-muted">No lines to show.</p>;
  return (
    <DiffTable
      viewType="unified"
      diffType={patch.type}
      hunks={patch.hunks}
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

function FileDiff({ file, patch, unfolded }: { file: FileChange; patch?: FileData; unfolded: boolean }) {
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
        <span className="wrap-anywhere flex-1">{file.path}</span>
        <span className="text-good">+{file.added}</span>
        <span className="text-bad">−{file.removed}</span>
      </button>
      {open && <FilePatch path={file.path} patch={patch} />}
    </li>
  );
}

export default function DiffViewer({ diff }: { diff: Diff }) {
  // Git lists files and patches in one order. Names are no guide, since it quotes the unusual ones.
  const patches = useMemo(() => (diff.patch ? parseDiff(diff.patch) : []), [diff.patch]);
  return (
    <div className="flex flex-col gap-2">
      {diff.truncated && (
        <Callout tone="warn">
          This change is too large to show whole: every file is listed, but not every line.
        </Callout>
      )}
      <ul aria-label="Changed files" className="flex flex-col gap-2">
        {diff.files.map((file, index) => (
          <FileDiff
            key={file.path}
            file={file}
            patch={patches[index]}
            unfolded={index < MAX_UNFOLDED_FILES && file.added + file.removed <= MAX_UNFOLDED_LINES}
          />
        ))}
      </ul>
    </div>
  );
}
