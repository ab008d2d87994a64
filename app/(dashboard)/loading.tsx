import { Loading } from '@/components/ui/page';

export default function LoadingPage() {
  return (
    <div className="mx-auto max-w-5xl px-4 py-10 sm:px-6">
      <Loading rows={6} />
    </div>
  );
}
