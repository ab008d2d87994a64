import { EmptyState, Page } from '@/components/ui/page';

export function OwnersOnly({ title }: { title: string }) {
  return (
    <Page title={title}>
      <EmptyState title="This page is for owners">
        You are a viewer, so you can watch every run but change nothing. An owner can change your role.
      </EmptyState>
    </Page>
  );
}
