'use client';

import { Search } from 'lucide-react';
import dynamic from 'next/dynamic';
import { useState } from 'react';
import { useHotkeys } from 'react-hotkeys-hook';
import { Button } from '@/components/ui/button';
import { Key } from '@/components/ui/key';

// Fetched after the page and before it is wanted, so that the first keys typed are not lost.
const Palette = dynamic(() => import('./palette'), { ssr: false });

export function PaletteButton() {
  const [open, setOpen] = useState(false);
  useHotkeys('mod+k', () => setOpen((before) => !before), { enableOnFormTags: true, preventDefault: true });
  useHotkeys(['/', 'shift+/'], () => setOpen(true), { useKey: true, preventDefault: true });
  return (
    <>
      <Button
        variant="ghost"
        size="small"
        aria-label="Search Headcount"
        aria-keyshortcuts="Control+K Meta+K /"
        onClick={() => setOpen(true)}
      >
        <Search />
        <span className="flex items-center gap-1.5 max-md:hidden">
          Search <Key>/</Key>
        </span>
      </Button>
      <Palette open={open} onOpenChange={setOpen} />
    </>
  );
}
