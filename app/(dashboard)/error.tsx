'use client';

// The same message, but under the navigation, so that one broken page leaves the others in reach.
export { default } from '@/app/error';
