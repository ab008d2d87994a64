import { X } from 'lucide-react';
import { use } from 'react';
import { type ChangeData, type DiffProps, getChangeKey, type HunkData } from 'react-diff-view';
import { Textarea } from '@/components/ui/field';
import { IconButton } from '@/components/ui/icon-button';
import { Commenting } from './line-comments';

const placeOf = (change: ChangeData) => ({
  line: change.type === 'normal' ? change.newLineNumber : change.lineNumber,
  removed: change.type === 'delete',
});

/** What makes one file's line numbers open a comment box. Nothing, where the diff takes no comments. */
export function useLineComments(
  path: string,
  hunks: HunkData[],
): Pick<DiffProps, 'renderGutter' | 'widgets'> {
  const commenting = use(Commenting);
  if (!commenting) return {};
  const { comments, setComments } = commenting;

  function commentOn(change: ChangeData) {
    const { line, removed } = placeOf(change);
    const comment = comments.find(
      (each) => each.path === path && each.line === line && each.removed === removed,
    );
    return { comment, label: `Comment on ${removed ? 'removed ' : ''}line ${line} of ${path}` };
  }

  const boxes = hunks
    .flatMap((hunk) => hunk.changes)
    .flatMap((change) => {
      const { comment, label } = commentOn(change);
      if (!comment) return [];
      const write = (text: string) =>
        setComments(comments.map((each) => (each === comment ? { ...each, text } : each)));
      const box = (
        <div className="flex items-start gap-1 border-y bg-subtle/60 p-2 font-sans text-sm">
          <Textarea
            aria-label={label}
            autoFocus={comment.text === ''}
            value={comment.text}
            onChange={(event) => write(event.target.value)}
            className="flex-1"
          />
          <IconButton
            label="Remove comment"
            onClick={() => setComments(comments.filter((each) => each !== comment))}
            Icon={X}
          />
        </div>
      );
      return [[getChangeKey(change), box]];
    });

  return {
    widgets: Object.fromEntries(boxes),
    renderGutter({ change, side, renderDefault }) {
      const place = placeOf(change);
      if (side !== (place.removed ? 'old' : 'new')) return renderDefault();
      const { comment, label } = commentOn(change);
      return (
        <button
          type="button"
          // A stop for every line would put the card's own buttons out of a keyboard's reach.
          tabIndex={-1}
          aria-label={label}
          title="Comment on this line"
          onClick={() => comment || setComments([...comments, { path, ...place, text: '' }])}
          className="w-full text-right hover:text-accent hover:underline"
        >
          {renderDefault()}
        </button>
      );
    },
  };
}
