import { Trash2 } from 'lucide-react';
import { Button } from './button';
import { FormDialog } from './form-dialog';
import type { ActionResult } from './use-action';

interface RemoveDialogProps {
  name: string;
  consequence: string;
  action: () => Promise<ActionResult<unknown>>;
}

export function RemoveDialog({ name, consequence, action }: RemoveDialogProps) {
  return (
    <FormDialog
      trigger={
        <Button variant="ghost" size="icon" aria-label={`Remove ${name}`} title="Remove">
          <Trash2 />
        </Button>
      }
      title={`Remove ${name}?`}
      description={consequence}
      submitLabel="Remove"
      destructive
      action={action}
    />
  );
}
