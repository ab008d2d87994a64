import type { ReactNode } from 'react';
import { Logo } from '@/components/shell/logo';

export default function EntranceLayout({ children }: { children: ReactNode }) {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-3 px-6 pb-24 [&_h1]:mt-2 [&_h1]:font-semibold [&_h1]:text-xl [&_h1]:tracking-tight">
      <Logo size={36} />
      {children}
    </main>
  );
}
