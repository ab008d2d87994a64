import { createContext } from 'react';

export interface LineComment {
  path: string;
  line: number;
  /** The line is one that the work removes, numbered as it was before. */
  removed: boolean;
  text: string;
}

/** A diff inside this takes comments on its lines. */
export const Commenting = createContext<{
  comments: LineComment[];
  setComments: (comments: LineComment[]) => void;
} | null>(null);
