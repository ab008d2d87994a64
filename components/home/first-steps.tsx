import { CircleCheck, CircleDashed } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { ProjectDialog } from '@/components/projects/project-dialogs';
import { KeyForm } from '@/components/settings/key-form';
import { LinkButton } from '@/components/ui/link-button';
import { List, Section } from '@/components/ui/page';
import { requireOwner } from '@/lib/server/session';
import { DemoButton } from './demo-button';

interface StepProps {
  title: string;
  done: boolean;
  action: ReactNode;
  children: ReactNode;
}

function Step({ title, done, action, children }: StepProps) {
  return (
    <li className="flex flex-wrap items-center gap-3 px-4 py-3 max-sm:items-start max-sm:[&>svg]:mt-0.5">
      {done ? <CircleCheck className="size-4 text-good" /> : <CircleDashed className="size-4 text-muted" />}
      <div className="flex-1 basis-56">
        <h3 className="font-medium">{title}</h3>
        <p className="text-muted">{children}</p>
      </div>
      {done ? (
        <span className="text-muted max-sm:sr-only">Done</span>
      ) : (
        <div className="min-w-0 max-sm:ml-7">{action}</div>
      )}
    </li>
  );
}

export async function FirstSteps(has: { apiKey: boolean; project: boolean; run: boolean }) {
  const newest = (await (await requireOwner()).projects({})).at(-1);
  return (
    <Section title="Get started">
      <List>
        <Step title="Watch a team at work" done={false} action={<DemoButton />}>
          A scripted team fixes a small repository through the real engine. It needs no key and costs nothing.
        </Step>
        <Step title="Add your API key" done={has.apiKey} action={<KeyForm keySource={null} />}>
          Make one in the Claude Console. An API key is billed by use, apart from any Claude subscription. It
          is never shown again, logged or given to an agent.
        </Step>
        <Step title="Add a project" done={has.project} action={<ProjectDialog quiet />}>
          {has.project ? (
            <>
              To try its set-up and tests at no cost,{' '}
              <Link href="/projects" className="link">
                check the project
              </Link>
              .
            </>
          ) : (
            'Give a git repository’s folder or URL, and its set-up and test commands are suggested. A question needs no project.'
          )}
        </Step>
        <Step
          title="Say what you need"
          done={has.run}
          action={
            <LinkButton href={newest ? `/runs/new?project=${newest.id}` : '/runs/new'}>
              Start a run
            </LinkButton>
          }
        >
          You see the plan and its cap before any agent starts.
        </Step>
      </List>
    </Section>
  );
}
