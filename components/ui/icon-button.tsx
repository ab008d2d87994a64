import type { LucideIcon } from 'lucide-react';
import { Button, type ButtonProps } from './button';

export function IconButton({ label, Icon, ...props }: ButtonProps & { label: string; Icon: LucideIcon }) {
  return (
    <Button variant="ghost" size="icon" aria-label={label} title={label} {...props}>
      <Icon />
    </Button>
  );
}
