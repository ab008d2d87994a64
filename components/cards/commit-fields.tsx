import { CodeBlock } from '@/components/ui/code';
import { Disclosure } from '@/components/ui/disclosure';
import { Field, Textarea } from '@/components/ui/field';
import type { CommitChoice } from '@/lib/supervisor/delivery/types';

interface CommitFieldsProps {
  choice: Required<CommitChoice>;
  /** Left out for those who may only watch. */
  onChange?: (choice: Required<CommitChoice>) => void;
}

/** The commit that approving makes. */
export function CommitFields({ choice, onChange }: CommitFieldsProps) {
  const { message, keepCommits } = choice;
  const summary = (
    <span className="wrap-anywhere">
      Commit: <span className="text-ink">{keepCommits ? 'the agents’ own' : message.split('\n')[0]}</span>
    </span>
  );
  if (!onChange)
    return (
      <Disclosure summary={summary}>
        <CodeBlock>{message}</CodeBlock>
      </Disclosure>
    );
  return (
    <Disclosure summary={summary}>
      <div className="flex flex-col gap-2">
        <Field label="Commit message" hint="In your name, with a trailer for the agents.">
          <Textarea
            value={message}
            disabled={keepCommits}
            onChange={(event) => onChange({ keepCommits, message: event.target.value })}
            className="min-h-20 font-mono"
          />
        </Field>
        <label className="flex items-center gap-2">
          <input
            type="checkbox"
            checked={keepCommits}
            onChange={(event) => onChange({ message, keepCommits: event.target.checked })}
          />
          Keep the agents’ commits, with all that they committed along the way
        </label>
      </div>
    </Disclosure>
  );
}
