import clsx from 'clsx';
import { CircleCheck, CircleDashed, CircleDot, CircleMinus } from 'lucide-react';
import { formatModel } from '@/components/ui/format';
import { formatUsd } from '@/lib/core/money';
import type { AgentView } from '@/lib/owner/views';
import type { Board } from '@/lib/supervisor/pattern';

const MARKS = {
  done: { Icon: CircleCheck, colour: 'text-good', rule: 'border-good' },
  active: { Icon: CircleDot, colour: 'text-accent', rule: 'border-accent' },
  pending: { Icon: CircleDashed, colour: 'text-muted', rule: 'border-line-strong' },
  out: { Icon: CircleMinus, colour: 'text-muted', rule: 'border-line' },
};

type Stage = NonNullable<Board['stages']>[number];

interface Props {
  stages: Stage[];
  agents: AgentView[];
  hasEnded: boolean;
}

/** A run that the owner stops ends without its pattern being told. */
function cutShort(stage: Stage): Stage {
  if (stage.mark === 'active') return { ...stage, mark: 'out', text: 'Stopped here' };
  return stage.mark === 'pending' ? { ...stage, mark: 'out' } : stage;
}

/** The gates that work passes in order, each with what its role has cost in this run. */
export function Pipeline({ stages, agents, hasEnded }: Props) {
  return (
    <ol aria-label="Pipeline" className="grid grid-cols-2 gap-x-2 gap-y-2.5 px-4 py-3 sm:grid-cols-4">
      {(hasEnded ? stages.map(cutShort) : stages).map(({ name, handles, text, mark }) => {
        const { Icon, colour, rule } = MARKS[mark];
        const members = agents.filter(({ handle, spentUsd }) => handles.includes(handle) && spentUsd > 0);
        return (
          <li
            key={name}
            aria-current={mark === 'active' ? 'step' : undefined}
            className={clsx('min-w-0 border-t-2 pt-1.5', rule)}
          >
            <p className="flex items-center gap-1.5">
              <Icon
                role="img"
                aria-hidden={false}
                aria-label={mark}
                className={clsx('size-3.5 shrink-0', colour)}
              />
              <span className="flex-1 font-medium">{name}</span>{' '}
              {members.map(({ handle, model, spentUsd }) => (
                <span key={handle} title={`@${handle}, on ${formatModel(model)}`} className="pr-1 text-xs">
                  {formatUsd(spentUsd)}
                </span>
              ))}
            </p>{' '}
            <p className="text-muted text-xs">{text}</p>
          </li>
        );
      })}
    </ol>
  );
}
