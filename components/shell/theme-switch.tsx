'use client';

import { Moon, Sun, SunMoon } from 'lucide-react';
import { useState } from 'react';
import { saveTheme } from '@/app/actions';
import { IconButton } from '@/components/ui/icon-button';
import { Menu, MenuChoice } from '@/components/ui/menu';
import { useAction } from '@/components/ui/use-action';
import type { Theme } from './theme';

const ICONS = { system: SunMoon, light: Sun, dark: Moon };

/** The style sheet reads `data-theme` from this button. The server renders it, so no page flashes. */
export function ThemeSwitch({ saved }: { saved: Theme }) {
  const [theme, setTheme] = useState(saved);
  const saving = useAction();
  const Icon = ICONS[theme];
  return (
    <Menu trigger={<IconButton label="Theme" data-theme={theme} Icon={Icon} />}>
      <MenuChoice<Theme>
        options={[
          { value: 'system', label: 'System' },
          { value: 'light', label: 'Light' },
          { value: 'dark', label: 'Dark' },
        ]}
        value={theme}
        onChange={(next) => {
          setTheme(next);
          saving.run(() => saveTheme(next));
        }}
      />
    </Menu>
  );
}
