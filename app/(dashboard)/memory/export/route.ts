import { attempt } from '@/app/owner-action';
import { requireOwner } from '@/lib/server/session';

export async function GET(request: Request): Promise<Response> {
  const owner = await requireOwner();
  const repo = new URL(request.url).searchParams.get('repo') ?? '';
  const result = await attempt(() => owner.exportMemory({ repo }));
  if (!result.ok) return new Response(result.error, { status: 400 });
  return new Response(result.value.markdown, {
    headers: {
      'content-type': 'text/markdown; charset=utf-8',
      'content-disposition': 'attachment; filename="MEMORY.md"',
      'cache-control': 'no-store',
    },
  });
}
