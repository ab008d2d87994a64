import Link from 'next/link';
import { OwnersOnly } from '@/components/people/owners-only';
import { InviteDialog, PersonRow } from '@/components/people/people';
import { TokenDialog, TokenRow } from '@/components/people/tokens';
import { buttonStyle } from '@/components/ui/button-style';
import { EmptyState, Page, Panel, Section } from '@/components/ui/page';
import { requireActor, requireOwner } from '@/lib/server/session';

export const metadata = { title: 'People' };

export default async function PeoplePage() {
  const you = await requireActor();
  if (you.role !== 'owner') return <OwnersOnly title="People" />;
  const owner = await requireOwner();
  const [people, tokens] = await Promise.all([owner.people({}), owner.tokens({})]);
  return (
    <Page
      title="People"
      description="Owners decide. Viewers watch."
      actions={
        <>
          <Link href="/audit" className={buttonStyle()}>
            Audit log
          </Link>
          <InviteDialog />
        </>
      }
    >
      <Panel>
        <ul aria-label="People" className="divide-y">
          {people.map((person) => (
            <PersonRow key={person.name} person={person} isYou={person.name === you.name} />
          ))}
        </ul>
      </Panel>
      <Section
        title="API tokens"
        description="For the command line on another machine, a script or a parent agent."
        actions={<TokenDialog />}
      >
        {tokens.length === 0 ? (
          <EmptyState title="No tokens">
            The command line on this server needs none. Make one to reach it from elsewhere.
          </EmptyState>
        ) : (
          <Panel>
            <ul aria-label="API tokens" className="divide-y">
              {tokens.map((token) => (
                <TokenRow key={token.id} token={token} />
              ))}
            </ul>
          </Panel>
        )}
      </Section>
    </Page>
  );
}
