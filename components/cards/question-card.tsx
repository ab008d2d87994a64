import { useState } from 'react';
import { ForOwners } from '@/components/access/role';
import { Textarea } from '@/components/ui/field';
import { Markdown } from '@/components/ui/markdown';
import { CardFrame } from './card-frame';
import type { CardProps } from './card-props';
import { Choice } from './choice';

export function QuestionCard({ detail: { question, options }, ...frame }: CardProps<'question'>) {
  const { card } = frame;
  const [chosen, setChosen] = useState(options.find((option) => option === card.recommendation) ?? '');
  const [written, setWritten] = useState('');
  const answer = written.trim() || chosen;

  return (
    <CardFrame {...frame} approveLabel="Send answer" denyLabel="Decline" answer={answer}>
      {!card.title.includes(question) && <Markdown text={question} />}
      <div role="radiogroup" aria-label="Options" className="flex flex-col gap-1.5 empty:hidden">
        {[...new Set(options)].map((option) => (
          <Choice
            key={option}
            name={card.id}
            checked={option === answer}
            onChange={() => {
              setChosen(option);
              setWritten('');
            }}
          >
            {option}
          </Choice>
        ))}
      </div>
      <ForOwners>
        <Textarea
          aria-label="Your own answer"
          placeholder="Answer in your own words"
          rows={1}
          value={written}
          onChange={(event) => setWritten(event.target.value)}
        />
      </ForOwners>
    </CardFrame>
  );
}
