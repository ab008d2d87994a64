import { OwnersOnly } from '@/components/access/owners-only';
import { InviteDialog, PersonRow } from '@/components/people/people';
import { TokenDialog, TokenRow } from '@/components/people/tokens';
import { LinkButton } from '@/components/ui/link-button';
import { EmptyState, List, Page, Section } from '@/components/ui/page';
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
          <LinkButton href="/audit">Audit log</LinkButton>
          <InviteDialog />
        </>
      }
    >
      <List aria-label="People">
        {people.map((person) => (
          <PersonRow key={person.name} person={person} isYou={person.name === you.name} />
        ))}
      </List>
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
          <List aria-label="API tokens">
            {tokens.map((token) => (
              <TokenRow key={token.id} token={token} />
            ))}
          </List>
        )}
      </Section>
    </Page>
  );
}
