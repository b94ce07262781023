import type { Claim, ReportSource } from '@warrant/contracts';
import { createContext, use, type ComponentProps } from 'react';
import { navigate } from 'wouter/use-browser-location';

/** What statements need in order to be shown and opened: a report's, or one chat answer's. */
export interface Evidence {
  session_id: string;
  claims: Map<string, Claim>;
  sources: Map<string, ReportSource>;
  /** Of the sources that are in the reference list. */
  numbers: Map<string, number>;
  /** Statements in the order in which they stand. */
  order: string[];
  /** Tells apart several sets of evidence on one page. */
  turn?: string;
}

export const evidenceOf = (
  session_id: string,
  { claims, sources }: { claims: Claim[]; sources: ReportSource[] },
  order = claims.map(({ claim_id }) => claim_id),
  references = sources,
): Evidence => ({
  session_id,
  order,
  claims: new Map(claims.map((claim) => [claim.claim_id, claim])),
  sources: new Map(sources.map((source) => [source.source_id, source])),
  numbers: new Map(references.map(({ source_id }, index) => [source_id, index + 1])),
});

/** A word of warning that goes with a statement, such as that a reviewer has struck it. */
export interface Flag {
  label: string;
  struck?: boolean;
}

export const EvidenceContext = createContext<Evidence | null>(null);
export const Flags = createContext<Map<string, Flag> | undefined>(undefined);
export const SelectedClaim = createContext<string | null>(null);

export function useEvidence(): Evidence {
  const evidence = use(EvidenceContext);
  if (!evidence) throw new Error('A statement needs its evidence');
  return evidence;
}

/** What is open is in the address, so that a citation can be reloaded and sent to a colleague. */
export type Selection = { claim: string } | { source: string };

export const addressOf = (selection: Selection, turn?: string): string =>
  `?${new URLSearchParams({ ...(turn && { turn }), ...selection }).toString()}`;

export const open = (address: string): void => navigate(address, { replace: true });

/** The statement that is open. It may stand in two places, and then the one that was clicked has the focus. */
export const openStatement = (): HTMLElement | null =>
  document.querySelector('.statement[aria-current]:focus') ??
  document.querySelector('.statement[aria-current]');

export function close(): void {
  openStatement()?.focus({ preventScroll: true });
  open(location.pathname);
}

/** Unlike the router's link, it does not listen to the address, so hundreds of them cost nothing when that changes. */
export const OpeningLink = ({ href, ...props }: ComponentProps<'a'> & { href: string }) => (
  <a
    {...props}
    href={href}
    draggable={false}
    onClick={(event) => {
      if (event.metaKey || event.ctrlKey || event.shiftKey) return;
      event.preventDefault();
      open(href);
      // Opened by keyboard, the source would otherwise be a whole report's worth of tabs away.
      if (event.detail === 0)
        requestAnimationFrame(() =>
          document.querySelector<HTMLElement>('aside.pane')?.focus({ preventScroll: true }),
        );
    }}
  />
);
