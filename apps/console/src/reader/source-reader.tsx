import { Anchor, Badge, Button, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { capitalise, type Citation, type LaidOutSource, type ReportSource } from '@warrant/contracts';
import { placesText, referenceText, sourceProfile, webAddress } from '@warrant/report/wording';
import { Fragment, useLayoutEffect, useRef, useState } from 'react';
import { client } from '../api.js';
import { Loaded } from '../parts/states.js';
import { when } from '../parts/words.js';
import { blocksWithin, piecesOf } from './passages.js';

/** Characters shown on each side of a passage, and added by each click for more. */
const REACH = 8_000;

interface Props {
  session_id: string;
  source_id: string;
  /** What the report says of it, which stands even if the text cannot be read. */
  known?: ReportSource;
  passage?: Citation[];
}

export function SourceReader({ session_id, source_id, known, passage = [] }: Props) {
  const query = useQuery({
    queryKey: ['source', session_id, source_id],
    queryFn: () => client.source(session_id, source_id),
    staleTime: 60_000,
  });
  const source = query.data ?? known;
  return (
    <>
      {source && <Identity source={source} passage={passage} />}
      {!query.data && (
        <div className="pane-part source-text">
          {passage.map(({ start, quote }) => (
            <p key={start}>
              <mark>{quote}</mark>
            </p>
          ))}
          <Loaded query={query}>{() => null}</Loaded>
        </div>
      )}
      {query.data && (
        <SourceText key={`${source_id} ${passage[0]?.start ?? ''}`} source={query.data} passage={passage} />
      )}
    </>
  );
}

function Identity({ source, passage }: { source: ReportSource; passage: Citation[] }) {
  const { kind, title, facts, retracted, url } = source;
  const [place, profile, address] = [placesText(passage), sourceProfile(source), url && webAddress(url)];
  return (
    <div className="pane-part">
      <Text fw={600} size="sm" lineClamp={3}>
        {title}
      </Text>
      <Text size="xs" c="dimmed" mt={2} lineClamp={3}>
        {referenceText({
          ...source,
          title: '',
          facts: {
            ...facts,
            published: facts.venue && facts.published,
            file_name: facts.file_name === title ? undefined : facts.file_name,
          },
        })}
      </Text>
      {profile && (
        <Text size="xs" mt={2}>
          {capitalise(profile)}
        </Text>
      )}
      {facts.caveats?.map((caveat) => (
        <Text key={caveat} size="xs" mt={2} fw={560} c="var(--mantine-color-yellow-light-color)">
          {capitalise(caveat)}
        </Text>
      ))}
      <Group gap={6} mt={8}>
        {place && <Badge color="gray">{place}</Badge>}
        <Badge color="gray">{facts.published ?? 'No date'}</Badge>
        {(kind === 'article' || kind === 'document' || retracted !== null) && (
          <Badge color={retracted ? 'red' : retracted === null ? 'gray' : 'brand'}>
            {retracted ? 'Retracted' : retracted === null ? 'Retraction not checked' : 'Not retracted'}
          </Badge>
        )}
        {address && (
          <Anchor href={address} target="_blank" rel="noreferrer" size="xs" ml="auto">
            Open the original
          </Anchor>
        )}
      </Group>
    </div>
  );
}

function SourceText({ source, passage }: { source: LaidOutSource; passage: Citation[] }) {
  const [range, setRange] = useState({
    start: (passage[0]?.start ?? 0) - REACH,
    end: (passage.at(-1)?.end ?? 0) + REACH,
  });
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [box, mark] = [scroller.current, scroller.current?.querySelector('mark')];
    if (!box || !mark) return;
    box.scrollTop = mark.offsetTop - box.clientHeight / 5;
    // At the top of a page, the pane's foot is below the fold.
    mark.scrollIntoView({ block: 'nearest' });
  }, []);

  const more = (label: string, change: Partial<typeof range>) => (
    <Button variant="subtle" size="xs" fullWidth my="xs" onClick={() => setRange({ ...range, ...change })}>
      {label}
    </Button>
  );
  return (
    <div
      ref={scroller}
      className="pane-part source-text"
      role="group"
      aria-label="Text of the source"
      tabIndex={0}
    >
      {range.start > 0 && more('Show earlier text', { start: range.start - REACH })}
      {blocksWithin(source, range).map((block, index, blocks) => (
        <Fragment key={block.end}>
          {block.page !== undefined && block.page !== blocks[index - 1]?.page && (
            <div className="page-break">Page {block.page}</div>
          )}
          <p data-role={block.role} data-cells={block.cells && ''}>
            {(block.cells ?? [block]).map((cell) => (
              <span key={cell.start}>
                {piecesOf(source.text, cell, passage).map(({ text, cited }, piece) =>
                  cited ? <mark key={piece}>{text}</mark> : text,
                )}
              </span>
            ))}
          </p>
        </Fragment>
      ))}
      {range.end < source.text.length ? (
        more('Show later text', { end: range.end + REACH })
      ) : (
        <div className="page-break">As retrieved on {when(source.retrieved_at)}</div>
      )}
    </div>
  );
}
