'use client';

import { createContext, type ReactNode, use } from 'react';

const IsOwner = createContext(false);

export function RoleProvider({ isOwner, children }: { isOwner: boolean; children: ReactNode }) {
  return <IsOwner value={isOwner}>{children}</IsOwner>;
}

/** Decides only what is drawn. The server judges each command for itself. */
export const useIsOwner = (): boolean => use(IsOwner);

/** Holds controls that a viewer cannot use. `otherwise` stands in their place. */
export function ForOwners({ children, otherwise }: { children: ReactNode; otherwise?: ReactNode }) {
  return useIsOwner() ? children : otherwise;
}
