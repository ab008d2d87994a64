'use client';

import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/page';

export default function ErrorPage({ retry }: { retry: () => void }) {
  return (
    <div className="mx-auto max-w-xl px-4 py-16">
      <EmptyState title="This page could not be shown" actions={<Button onClick={retry}>Try again</Button>}>
        Your runs are not affected. Check that Headcount is still running; its log has the cause.
      </EmptyState>
    </div>
  );
}
