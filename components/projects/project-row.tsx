'use client';

import Link from 'next/link';
import { useState } from 'react';
import { checkProject } from '@/app/actions';
import { ForOwners } from '@/components/access/role';
import { calibratePath } from '@/components/calibration/path';
import { Button } from '@/components/ui/button';
import { Callout, ErrorMessage } from '@/components/ui/callout';
import { Code, CodeBlock } from '@/components/ui/code';
import { Disclosure } from '@/components/ui/disclosure';
import { LinkButton } from '@/components/ui/link-button';
import { type ActionResult, settle } from '@/components/ui/use-action';
import type { ProjectView } from '@/lib/owner/views';
import type { ProjectCheck } from '@/lib/verify/types';
import { ProjectDialog, RemoveProjectDialog } from './project-dialogs';

function Settings({ project }: { project: ProjectView }) {
  const facts = {
    'Set-up': project.setup ? [project.setup] : null,
    Referee: project.referee ? [project.referee] : project.packages.length > 0 ? [] : null,
    Packages: project.packages.map(({ path }) => path),
    'Copied in': project.copy,
    Services: project.services.map(({ name }) => name),
    Credentials: project.credentialNames,
    'Allowed hosts': project.allowedHosts,
    Deploy: project.deploy ? [project.deploy.command] : [],
  };
  return (
    <p className="mt-1.5 flex flex-wrap gap-x-4 gap-y-1">
      {Object.entries(facts)
        .filter(([, values]) => values?.length !== 0)
        .map(([label, values]) => (
          <span key={label} className="min-w-0">
            {label}: {values ? <Code>{values.join(', ')}</Code> : 'none'}
          </span>
        ))}
    </p>
  );
}

function Checked({ ready, summary, missing, check }: ProjectCheck) {
  const isSound = check.result === 'pass' && missing.length === 0;
  return (
    <Callout tone={isSound ? 'neutral' : ready ? 'warn' : 'bad'}>
      <p className="font-medium">{summary}</p>
      {missing.map((lack) => (
        <p key={lack} className="wrap-anywhere">
          {lack}
        </p>
      ))}
      {check.output.trim() && (
        <Disclosure summary="Output" open={!isSound && missing.length === 0} className="mt-1">
          <CodeBlock>{check.output}</CodeBlock>
        </Disclosure>
      )}
    </Callout>
  );
}

export function ProjectRow({ project }: { project: ProjectView }) {
  const [result, setResult] = useState<ActionResult<ProjectCheck> | 'running'>();
  // Not a transition, which would hold up navigation for as long as the tests take.
  async function check() {
    setResult('running');
    setResult(await settle(checkProject({ id: project.id })));
  }

  return (
    <li className="px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-1.5 gap-y-2">
        <div className="min-w-0 flex-1 basis-64 text-muted text-xs">
          <h2 className="wrap-anywhere font-medium text-ink text-sm">{project.name}</h2>
          <p className="wrap-anywhere font-mono">{project.url ?? project.path}</p>
          {project.url && (
            <p className="wrap-anywhere">
              Merges go to its clone, to push from: <span className="font-mono">{project.path}</span>
            </p>
          )}
          <Settings project={project} />
          <p className="mt-1.5 flex gap-3">
            <Link
              href={{ pathname: '/memory', query: { repo: project.repository } }}
              prefetch={false}
              className="link"
            >
              Memory
            </Link>
            <Link href={calibratePath(project.path)} prefetch={false} className="link">
              Calibrate
            </Link>
          </p>
        </div>
        <ForOwners>
          <Button size="small" pending={result === 'running'} onClick={check}>
            Check project
          </Button>
          <LinkButton href={`/runs/new?project=${project.id}`} size="small">
            New run
          </LinkButton>
          <ProjectDialog project={project} />
          <RemoveProjectDialog project={project} />
        </ForOwners>
      </div>
      <div role="status" className="not-empty:mt-3">
        {result === 'running' ? (
          <p className="text-muted">Running set-up and the referee in the sandbox. No model is called.</p>
        ) : (
          result && (result.ok ? <Checked {...result.value} /> : <ErrorMessage>{result.error}</ErrorMessage>)
        )}
      </div>
    </li>
  );
}
