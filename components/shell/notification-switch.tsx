'use client';

import { Bell } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorMessage } from '@/components/ui/callout';
import { Dialog } from '@/components/ui/dialog';
import { IconButton } from '@/components/ui/icon-button';
import { useAction } from '@/components/ui/use-action';
import { areNotificationsOn, setNotifications } from './notifications';

function Switch() {
  const [isOn, setIsOn] = useState(false);
  const { run, pending, error } = useAction();
  useEffect(() => void areNotificationsOn().then(setIsOn), []);
  return (
    <div className="flex flex-col gap-3">
      <ErrorMessage>{error}</ErrorMessage>
      <div className="flex items-center justify-between gap-3">
        <p role="status">Notifications are {isOn ? 'on' : 'off'} in this browser.</p>
        <Button
          variant={isOn ? 'secondary' : 'primary'}
          pending={pending}
          onClick={() => run(() => setNotifications(!isOn), setIsOn)}
        >
          Turn {isOn ? 'off' : 'on'}
        </Button>
      </div>
    </div>
  );
}

export function NotificationSwitch() {
  return (
    <Dialog
      trigger={<IconButton label="Notifications" Icon={Bell} />}
      title="Notifications"
      description="Hear of each new card while Headcount is open in a tab that you are not looking at."
    >
      {() => <Switch />}
    </Dialog>
  );
}
