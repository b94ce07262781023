import type { Me, Permission, SessionView } from '@warrant/contracts';
import { mayControl } from '@warrant/contracts';
import { createContext, use } from 'react';

export const SignedIn = createContext<Me | null>(null);

export function useMe(): Me {
  const me = use(SignedIn);
  if (!me) throw new Error('Nobody is signed in');
  return me;
}

export const useMay = (permission: Permission): boolean => useMe().permissions.includes(permission);

export const useMayControl = ({ started_by }: Pick<SessionView, 'started_by'>): boolean =>
  mayControl(useMe(), started_by.key_id);
