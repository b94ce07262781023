import { useEffect, useState } from 'react';

/** On unmounting, gives the focus back to whatever opened the component. */
export function useFocusBack(): void {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    },
    [opener],
  );
}
