'use client';

import { useRouter } from 'next/navigation';
import { useOnChange } from './socket';

/** Keeps a server-rendered page current. */
export function RefreshOnChange() {
  useOnChange(useRouter().refresh);
  return null;
}
