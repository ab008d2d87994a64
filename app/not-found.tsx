import { LinkButton } from '@/components/ui/link-button';
import { EmptyState } from '@/components/ui/page';

export default function NotFound() {
  return (
    <div className="mx-auto max-w-xl px-4 py-16">
      <EmptyState title="Nothing is at this address" actions={<LinkButton href="/">Go to Runs</LinkButton>}>
        Check the link, or find what you were after in the list of runs.
      </EmptyState>
    </div>
  );
}
