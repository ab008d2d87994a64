import { z } from 'zod';

export const THEME_COOKIE = 'headcount-theme';
export const themeSchema = z.enum(['system', 'light', 'dark']).catch('system');
export type Theme = z.output<typeof themeSchema>;
