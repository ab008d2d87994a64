import { useMemo } from 'react';
import { type FileData, parseDiff } from 'react-diff-view';
import DiffViewer from '@/components/work/diff-viewer';
import type { FileChange } from '@/lib/workspace/types';

function summarise({ type, oldPath, newPath, hunks }: FileData): FileChange {
  const changes = hunks.flatMap((hunk) => hunk.changes);
  return {
    path: type === 'delete' ? oldPath : newPath,
    added: changes.filter((change) => change.type === 'insert').length,
    removed: changes.filter((change) => change.type === 'delete').length,
  };
}

export default function PatchViewer({ patch }: { patch: string }) {
  const diff = useMemo(() => ({ patch, files: parseDiff(patch).map(summarise), truncated: false }), [patch]);
  return <DiffViewer diff={diff} />;
}
