'use client';

import clsx from 'clsx';
import { useRouter } from 'next/navigation';
import { editTask } from '@/app/actions';
import { ForOwners } from '@/components/access/role';
import { Button } from '@/components/ui/button';
import { ErrorMessage } from '@/components/ui/callout';
import { Field, Textarea } from '@/components/ui/field';
import { textOf } from '@/components/ui/form-data';
import { FormDialog } from '@/components/ui/form-dialog';
import { shortCommit } from '@/components/ui/format';
import { List } from '@/components/ui/page';
import { useAction } from '@/components/ui/use-action';
import type { CommitView } from '@/lib/owner/calibration-view';

function TaskRow({
  repo,
  task: { commit, need, tests, droppedByOwner },
}: {
  repo: string;
  task: CommitView;
}) {
  const { refresh } = useRouter();
  const { run, pending, error } = useAction();
  return (
    <li className="flex flex-col gap-2 px-3 py-2">
      <div className="flex items-center gap-2">
        <div className={clsx('min-w-0 flex-1', droppedByOwner && 'text-muted line-through')}>
          <p className="truncate">{need.split('\n')[0]}</p>
          <p className="truncate font-mono text-muted text-xs">
            {shortCommit(commit)} · {tests.join(', ')}
          </p>
        </div>
        <FormDialog
          trigger={<Button size="small">Edit</Button>}
          title={`Task ${shortCommit(commit)}`}
          description="This is all that an agent is told. Name what the hidden tests rely on, and leave out the solution."
          submitLabel="Save"
          action={(data) => editTask({ repo, commit, need: textOf(data, 'need') })}
        >
          <Field label="Need" hint="Results for an earlier wording no longer count here.">
            <Textarea name="need" defaultValue={need} className="min-h-24" />
          </Field>
        </FormDialog>
        <ForOwners>
          <Button
            size="small"
            pending={pending}
            onClick={() => run(() => editTask({ repo, commit, dropped: !droppedByOwner }), refresh)}
          >
            {droppedByOwner ? 'Keep' : 'Drop'}
          </Button>
        </ForOwners>
      </div>
      <ErrorMessage>{error}</ErrorMessage>
    </li>
  );
}

export function TaskList({ repo, tasks }: { repo: string; tasks: CommitView[] }) {
  if (tasks.length === 0) return null;
  return (
    <List aria-label="Tasks">
      {tasks.map((task) => (
        <TaskRow key={task.commit} repo={repo} task={task} />
      ))}
    </List>
  );
}
