'use client';

import dynamic from 'next/dynamic';
import { Loading } from '@/components/ui/page';

const loading = () => <Loading />;

/** A git patch, file by file. */
export const Patch = dynamic(() => import('./patch-viewer'), { loading });

export const Edit = dynamic(() => import('./edit-viewer'), { loading });
