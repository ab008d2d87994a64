import type { ReactElement } from 'react';
import { CalibrationCard } from '@/components/calibration/calibration-card';
import type { ModelChoice } from '@/components/plan/steering-fields';
import { BudgetCard } from './budget-card';
import type { Decidable } from './card-props';
import { DeployCard } from './deploy-card';
import { GateCard } from './gate-card';
import { HireCard } from './hire-card';
import { MergeCard } from './merge-card';
import { CommandCard, HostCard, LeaveCard } from './permission-cards';
import { PlanCard } from './plan-card';
import { QuestionCard } from './question-card';
import { GapCard, LoopCard, RetryCard } from './trouble-cards';

/** Its return type makes a kind of card with no case here a type error. */
export function CardOfKind({ models, ...frame }: Decidable & { models: ModelChoice[] }): ReactElement {
  const { detail } = frame.card;
  switch (detail.kind) {
    case 'plan':
      if (detail.plan.pattern === 'calibration') return <CalibrationCard {...frame} detail={detail} />;
      return <PlanCard {...frame} detail={detail} models={models} />;
    case 'hire':
      return <HireCard {...frame} detail={detail} />;
    case 'budget':
      return <BudgetCard {...frame} detail={detail} />;
    case 'question':
      return <QuestionCard {...frame} detail={detail} />;
    case 'command':
      return <CommandCard {...frame} detail={detail} />;
    case 'host':
      return <HostCard {...frame} detail={detail} />;
    case 'loop':
      return <LoopCard {...frame} detail={detail} />;
    case 'retry':
      if (detail.isGap) return <GapCard {...frame} detail={detail} />;
      return <RetryCard {...frame} detail={detail} />;
    case 'leave':
      return <LeaveCard {...frame} detail={detail} />;
    case 'gate':
      return <GateCard {...frame} detail={detail} />;
    case 'merge':
      return <MergeCard {...frame} detail={detail} />;
    case 'deploy':
      return <DeployCard {...frame} detail={detail} />;
  }
}
