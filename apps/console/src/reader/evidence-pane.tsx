import { ActionIcon, CloseButton, Group, Text } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import type { Citation, Claim } from '@warrant/contracts';
import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp, type LucideIcon } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { firstToShow, passagesOf } from './passages.js';
import { addressOf, close, open, openStatement, useEvidence } from './reading.js';
import { SourceReader } from './source-reader.js';
import { KINDS } from './statement.js';

/** What a reviewer can do to what is open. */
export type Tools = (claim: Claim | undefined, source_id: string) => ReactNode;

export function EvidencePane({ tools }: { tools?: Tools }) {
  const [search] = useSearchParams();
  const { claims, order, turn } = useEvidence();
  const [claim, source_id] = [claims.get(search.get('claim') ?? ''), search.get('source')];
  const place = claim ? order.indexOf(claim.claim_id) : -1;
  const stepTo = (index: number) => {
    const id = place < 0 ? undefined : order[index];
    return id === undefined ? undefined : () => open(addressOf({ claim: id }, turn));
  };
  const [previous, next] = [stepTo(place - 1), stepTo(place + 1)];
  useHotkeys([
    ['k', () => previous?.()],
    ['j', () => next?.()],
  ]);
  useEffect(() => {
    openStatement()?.scrollIntoView({ block: 'nearest' });
  }, [claim]);

  return (
    <>
      <Group className="pane-part" gap={4} py={8} wrap="nowrap">
        <Text size="sm" fw={600} className="grow" aria-live="polite">
          {place < 0 ? 'Source' : `Statement ${place + 1} of ${order.length}`}
        </Text>
        {place >= 0 && (
          <>
            <Step label="Previous statement (K)" Icon={ChevronUp} go={previous} />
            <Step label="Next statement (J)" Icon={ChevronDown} go={next} />
          </>
        )}
        <CloseButton aria-label="Close the source" onClick={close} />
      </Group>
      {claim ? (
        <Support key={claim.claim_id} claim={claim} tools={tools} />
      ) : source_id ? (
        <Source id={source_id}>{tools?.(undefined, source_id)}</Source>
      ) : (
        <Text className="pane-part" size="sm">
          There is no such statement here.
        </Text>
      )}
    </>
  );
}

function Support({ claim, tools }: { claim: Claim; tools: Tools | undefined }) {
  const passages = passagesOf(claim.citations);
  const [index, setIndex] = useState(firstToShow(passages));
  const passage = passages[index] ?? [];
  const source_id = passage[0]?.source_id;
  const stepTo = (next: number) => passages[next] && (() => setIndex(next));
  return (
    <>
      {!claim.quoted && (
        <div className="pane-part prose claim" data-kind={claim.kind} tabIndex={0}>
          <span className="tag" title={KINDS[claim.kind].meaning}>
            {KINDS[claim.kind].name}
          </span>
          {claim.text}
          {claim.edited_by && <span className="aside"> Changed in review by {claim.edited_by}.</span>}
        </div>
      )}
      {passages.length > 1 && (
        <Group className="pane-part" gap={4} py={4}>
          <Text size="sm" className="grow">
            {claim.kind === 'finding' ? 'Passage' : 'Rests on passage'} {index + 1} of {passages.length}
          </Text>
          <Step label="Previous passage" Icon={ChevronLeft} go={stepTo(index - 1)} />
          <Step label="Next passage" Icon={ChevronRight} go={stepTo(index + 1)} />
        </Group>
      )}
      {source_id && (
        <Source id={source_id} passage={passage}>
          {tools?.(claim, source_id)}
        </Source>
      )}
    </>
  );
}

function Source({ id, passage, children }: { id: string; passage?: Citation[]; children: ReactNode }) {
  const { session_id, sources } = useEvidence();
  return (
    <>
      {children && <div className="pane-part">{children}</div>}
      <SourceReader session_id={session_id} source_id={id} known={sources.get(id)} passage={passage} />
    </>
  );
}

const Step = ({ label, Icon, go }: { label: string; Icon: LucideIcon; go: (() => void) | undefined }) => (
  <ActionIcon variant="subtle" color="gray" aria-label={label} title={label} disabled={!go} onClick={go}>
    <Icon size={17} />
  </ActionIcon>
);
