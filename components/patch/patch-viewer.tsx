import { useMemo } from 'react';
import DiffViewer from '@/components/work/diff-viewer';
import { diffOf } from '@/lib/workspace/patch';

export default function PatchViewer({ patch }: { patch: string }) {
  const diff = useMemo(() => diffOf(patch), [patch]);
  return <DiffViewer diff={diff} />;
}
