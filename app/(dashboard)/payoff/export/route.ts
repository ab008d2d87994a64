import { requireOwner } from '@/lib/server/session';

// Without this mark Excel reads the file in the machine's own code page.
const BYTE_ORDER_MARK = '\uFEFF';

export async function GET(): Promise<Response> {
  const owner = await requireOwner();
  const { csv } = await owner.exportPayoff({});
  return new Response(BYTE_ORDER_MARK + csv, {
    headers: {
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': 'attachment; filename="payoff.csv"',
      'cache-control': 'no-store',
    },
  });
}
