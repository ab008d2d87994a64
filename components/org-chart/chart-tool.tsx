import type { LucideIcon } from 'lucide-react';
import { Button } from '@/components/ui/button';

export function ChartTool({
  label,
  Icon,
  onClick,
}: {
  label: string;
  Icon: LucideIcon;
  onClick: () => void;
}) {
  return (
    <Button
      variant="ghost"
      size="icon"
      aria-label={label}
      title={label}
      onClick={onClick}
      className="-mx-0.5"
    >
      <Icon />
    </Button>
  );
}
