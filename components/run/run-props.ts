import type { RunView } from '@/lib/owner/views';

export interface RunProps {
  run: RunView;
  /** Takes the view that a command returned. */
  onChanged: (run: RunView) => void;
}
