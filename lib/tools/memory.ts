import type { Tool } from '@/lib/supervisor/tool';

export const MEMORY_TOOLS: Tool[] = [];
