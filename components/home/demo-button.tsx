'use client';

import { Play } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { startDemo } from '@/app/actions';
import { Form, FormError, SubmitButton } from '@/components/ui/form';

export function DemoButton() {
  const router = useRouter();
  return (
    <Form
      action={() => startDemo({})}
      onDone={(run) => router.push(`/runs/${run.id}`)}
      className="flex flex-col items-start gap-2"
    >
      <SubmitButton variant="secondary">
        <Play /> Try the demo
      </SubmitButton>
      <FormError />
    </Form>
  );
}
