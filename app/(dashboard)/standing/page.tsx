import { RefreshOnChange } from '@/components/shell/refresh-on-change';
import { Allowances } from '@/components/standing/allowances';
import { Orders } from '@/components/standing/orders';
import { QueueDialog } from '@/components/standing/queue-dialog';
import { Page, Section } from '@/components/ui/page';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Standing orders' };

export default async function StandingPage() {
  const owner = await requireOwner();
  const [projects, orders, runs] = await Promise.all([
    owner.allowances({}),
    owner.orders({}),
    owner.runs({ limit: 50 }),
  ]);
  const before = [
    ...runs.filter(({ endedAt }) => endedAt === null),
    ...orders.filter(({ schedule }) => schedule === null),
  ];
  return (
    <Page title="Standing orders" description="Work that starts while you are away. Merges still ask.">
      <RefreshOnChange />
      <Section
        title="Queue"
        description="Each need is planned when its turn comes, and then needs its plan card or an allowance."
        actions={<QueueDialog projects={projects} before={before.map(({ id, need }) => ({ id, need }))} />}
      >
        <Orders orders={orders} />
      </Section>
      <Section
        title="Allowances"
        description="Approve an amount once. Runs on that project that fit its limit then start with no plan card."
      >
        <Allowances projects={projects} />
      </Section>
    </Page>
  );
}
