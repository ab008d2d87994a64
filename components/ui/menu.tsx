'use client';

import { Check } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';

export const MENU_ITEM =
  'flex min-w-0 cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 pointer-coarse:py-2.5 outline-none data-highlighted:bg-subtle data-[selected=true]:bg-subtle';

export function Menu({ trigger, children }: { trigger: ReactNode; children: ReactNode }) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={6}
          collisionPadding={12}
          className="z-50 max-h-(--radix-dropdown-menu-content-available-height) min-w-40 max-w-[min(28rem,100vw-1.5rem)] overflow-y-auto rounded-lg border bg-surface p-1 shadow-lg outline-none"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

/** Makes its one child an item of the menu. */
export function MenuItem(props: Pick<ComponentProps<'div'>, 'children'>) {
  return <DropdownMenu.Item asChild className={MENU_ITEM} {...props} />;
}

interface MenuChoiceProps<Value extends string> {
  options: { value: Value; label: string }[];
  value: Value;
  onChange: (value: Value) => void;
}

export function MenuChoice<Value extends string>({ options, value, onChange }: MenuChoiceProps<Value>) {
  return (
    <DropdownMenu.RadioGroup value={value}>
      {options.map((option) => (
        <DropdownMenu.RadioItem
          key={option.value}
          value={option.value}
          onSelect={() => onChange(option.value)}
          className={MENU_ITEM}
        >
          <span className="line-clamp-2 flex-1">{option.label}</span>
          <Check className={`size-3.5 shrink-0 ${option.value === value ? '' : 'invisible'}`} />
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}
