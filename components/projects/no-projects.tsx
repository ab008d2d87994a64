import type { ReactNode } from 'react';
import { ForOwners } from '@/components/access/role';
import { LinkButton } from '@/components/ui/link-button';
import { EmptyState } from '@/components/ui/page';

/** For a page that needs a project. `children` say why. */
export function NoProjects({ children }: { children: ReactNode }) {
  const add = (
    <ForOwners>
      <LinkButton href="/projects">Add a project</LinkButton>
    </ForOwners>
  );
  return (
    <EmptyState title="No projects yet" actions={add}>
      {children}
    </EmptyState>
  );
}
