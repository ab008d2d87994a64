import { GitBranch, GitPullRequest, Undo2 } from 'lucide-react';
import { publish, sendBack } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { Field, Input, Textarea } from '@/components/ui/field';
import { optionalTextOf, textOf } from '@/components/ui/form-data';
import { FormDialog } from '@/components/ui/form-dialog';
import type { LineComment } from '@/components/work/line-comments';
import { plural } from '@/lib/core/text';
import type { CommitChoice } from '@/lib/supervisor/delivery/types';
import type { Decidable } from './card-props';

const PUBLISHING = [
  {
    label: 'Leave as branch',
    Icon: GitBranch,
    description: 'The work goes on a new branch in your repository. Nothing is merged or pushed.',
    pullRequest: false,
  },
  {
    label: 'Open pull request',
    Icon: GitPullRequest,
    description: 'The work is pushed on a new branch with your git login, and opened through gh.',
    pullRequest: true,
  },
];

export function SendBack({ card, onDecided, comments }: Decidable & { comments: LineComment[] }) {
  const counted = plural(comments.length, 'comment');
  return (
    <FormDialog
      trigger={
        <Button size="small" variant={comments.length > 0 ? 'primary' : undefined}>
          <Undo2 /> Send back{comments.length > 0 && ` with ${counted}`}
        </Button>
      }
      title="Send this work back"
      description={
        comments.length > 0
          ? `The team gets your ${counted} on lines, and goes on within the cap. If the run has ended, you approve a new cap first.`
          : 'The team goes on within the cap, or under a new one if the run has ended. To comment on a line, press its number in the diff first.'
      }
      submitLabel="Send back"
      action={(data) => sendBack({ cardId: card.id, text: textOf(data, 'text'), comments })}
      onDone={onDecided}
    >
      <Field label="What should change">
        <Textarea name="text" className="min-h-20" />
      </Field>
    </FormDialog>
  );
}

/** The answers that leave the work on a branch of its own. */
export function Publish({ card, onDecided, commit }: Decidable & { commit: CommitChoice }) {
  return (
    <>
      {PUBLISHING.map(({ label, Icon, description, pullRequest }) => (
        <FormDialog
          key={label}
          trigger={
            <Button size="small">
              <Icon /> {label}
            </Button>
          }
          title={label}
          description={description}
          submitLabel={label}
          action={(data) =>
            publish({ cardId: card.id, branch: optionalTextOf(data, 'branch'), pullRequest, ...commit })
          }
          onDone={onDecided}
        >
          <Field label="Branch" hint="Left blank, it is named after the run and the commit.">
            <Input name="branch" />
          </Field>
        </FormDialog>
      ))}
    </>
  );
}
