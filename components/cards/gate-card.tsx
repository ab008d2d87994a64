import { useState } from 'react';
import { Patch } from '@/components/patch/patch';
import { Markdown } from '@/components/ui/markdown';
import { CardFrame } from './card-frame';
import type { CardProps } from './card-props';
import { Choice } from './choice';

export function GateCard({ detail: { text, patch, choices, approveLabel }, ...frame }: CardProps<'gate'>) {
  // Nothing is chosen at first, since a blind comparison must not lean either way.
  const [chosen, setChosen] = useState('');
  return (
    <CardFrame {...frame} approveLabel={approveLabel} answer={choices && chosen}>
      <Markdown text={text} />
      {patch && <Patch patch={patch} />}
      {choices && (
        <div role="radiogroup" aria-label="Choices" className="grid gap-x-3 gap-y-4 sm:grid-cols-2">
          {choices.map((choice) => (
            <div key={choice.label} className="flex min-w-0 flex-col gap-2">
              <Choice
                name={frame.card.id}
                checked={choice.label === chosen}
                onChange={() => setChosen(choice.label)}
              >
                <span className="font-medium">{choice.label}</span>
              </Choice>
              <Markdown text={choice.text} />
              {choice.patch && <Patch patch={choice.patch} />}
            </div>
          ))}
        </div>
      )}
    </CardFrame>
  );
}
