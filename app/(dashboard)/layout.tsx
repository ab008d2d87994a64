import { cookies } from 'next/headers';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { countOpenCards } from '@/app/actions';
import { RoleProvider } from '@/components/access/role';
import { PaletteButton } from '@/components/palette/palette-button';
import { ConnectionStatus } from '@/components/shell/connection-status';
import { Logo } from '@/components/shell/logo';
import { Navigation } from '@/components/shell/navigation';
import { Notices } from '@/components/shell/notices';
import { NotificationSwitch } from '@/components/shell/notification-switch';
import { SignOutButton } from '@/components/shell/sign-out-button';
import { THEME_COOKIE, themeSchema } from '@/components/shell/theme';
import { ThemeSwitch } from '@/components/shell/theme-switch';
import { Badge } from '@/components/ui/badge';
import { requireActor } from '@/lib/server/session';

export default async function DashboardLayout({ children }: { children: ReactNode }) {
  const theme = themeSchema.parse((await cookies()).get(THEME_COOKIE)?.value);
  const { name, role } = await requireActor();
  return (
    <RoleProvider isOwner={role === 'owner'}>
      <header className="sticky top-0 z-30 flex h-12 items-center gap-1 border-b bg-surface px-3 sm:gap-4 sm:px-4">
        <Link href="/" className="flex shrink-0 items-center gap-2 font-semibold tracking-tight">
          <Logo size={20} />
          <span className="max-sm:sr-only">Headcount</span>
        </Link>
        <Navigation initialOpenCards={await countOpenCards()} />
        <div className="flex items-center sm:gap-1">
          {role !== 'owner' && (
            <Badge title={`Signed in as ${name}. Only an owner can answer cards or change anything.`}>
              Viewer
            </Badge>
          )}
          <PaletteButton />
          <NotificationSwitch />
          <ThemeSwitch saved={theme} />
          <SignOutButton />
        </div>
      </header>
      <main>{children}</main>
      <ConnectionStatus />
      <Notices />
    </RoleProvider>
  );
}
