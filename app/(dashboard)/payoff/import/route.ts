import type { NextRequest } from 'next/server';
import { ownerAction } from '@/app/owner-action';

/** A route, because the largest file would not fit in a server action. The body is the file. */
export async function POST(request: NextRequest): Promise<Response> {
  const csvBase64 = Buffer.from(await request.arrayBuffer()).toString('base64');
  const preview = request.nextUrl.searchParams.has('preview');
  return Response.json(await ownerAction('importPayoff')({ csvBase64, preview }));
}
