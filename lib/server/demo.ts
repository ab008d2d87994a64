import type { startDemoProvider } from '@/demo/demo';
import type { Endpoint } from '@/lib/model/types';
import type { Demo } from '@/lib/owner/context';

/** The demo's script and its provider, loaded only once a demo team needs them. */
export class LazyDemo {
  private provider?: ReturnType<typeof startDemoProvider>;

  constructor(private readonly folder: string) {}

  async load(): Promise<Demo> {
    const { DEMO, createDemoRepository } = await import('@/demo/demo');
    return { ...DEMO, createRepository: () => createDemoRepository(this.folder) };
  }

  async endpoint(): Promise<Endpoint> {
    this.provider ??= import('@/demo/demo').then((demo) => demo.startDemoProvider());
    return (await this.provider).endpoint;
  }

  async close(): Promise<void> {
    await (await this.provider)?.close();
  }
}
