import { Callout } from '@/components/ui/callout';
import type { SandboxStatus } from '@/lib/workspace/types';

export function SandboxWarning({ sandbox }: { sandbox: SandboxStatus }) {
  if (sandbox.works) return null;
  return (
    <Callout tone="warn">
      <p className="font-medium">The sandbox does not work here, so each command will need your approval.</p>
      <p className="text-muted">{sandbox.cause}</p>
      <p>{sandbox.cure}</p>
    </Callout>
  );
}
