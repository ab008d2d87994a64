import { Trash2 } from 'lucide-react';
import { FormDialog } from './form-dialog';
import { IconButton } from './icon-button';
import type { ActionResult } from './use-action';

interface RemoveDialogProps {
  name: string;
  consequence: string;
  action: () => Promise<ActionResult<unknown>>;
}

export function RemoveDialog({ name, consequence, action }: RemoveDialogProps) {
  return (
    <FormDialog
      trigger={<IconButton label={`Remove ${name}`} Icon={Trash2} />}
      title={`Remove ${name}?`}
      description={consequence}
      submitLabel="Remove"
      destructive
      action={action}
    />
  );
}
