import Link from 'next/link';
import { Callout } from '@/components/ui/callout';
import type { Results } from '@/lib/owner/api';
import { calibratePath } from './path';

/** For beside the catalog. It shows nothing until a model has been added since a calibration. */
export function NewModelNotice({ calibrations }: { calibrations: Results['calibrations'] }) {
  return calibrations
    .filter(({ newModels }) => newModels.length > 0)
    .map(({ repository, newModels }) => (
      <Callout key={repository}>
        New since {repository.split('/').at(-1)} was calibrated:{' '}
        {newModels.map(({ label }) => label).join(', ')}.{' '}
        <Link href={calibratePath(repository)} className="link">
          Rerun the saved tasks
        </Link>
      </Callout>
    ));
}
