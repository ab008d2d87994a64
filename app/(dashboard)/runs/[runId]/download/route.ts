import { attempt } from '@/app/owner-action';
import { requireOwner } from '@/lib/server/session';

export async function GET(request: Request, { params }: { params: Promise<{ runId: string }> }) {
  const owner = await requireOwner();
  const { runId } = await params;
  const handle = new URL(request.url).searchParams.get('handle') ?? undefined;
  const result = await attempt(() => owner.download({ runId, handle }));
  if (!result.ok) return new Response(result.error, { status: 400 });
  return new Response(Buffer.from(result.value.base64, 'base64'), {
    headers: {
      'content-type': 'application/gzip',
      'content-disposition': `attachment; filename="${result.value.name}"`,
      'cache-control': 'no-store',
    },
  });
}
