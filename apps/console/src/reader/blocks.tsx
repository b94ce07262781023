import {
  blankText,
  capitalise,
  type Block,
  type Branch,
  type Cell,
  type Chart,
  type Section,
} from '@warrant/contracts';
import {
  placesText,
  ratedColumns,
  RATING_NOTE,
  repeatsSource,
  setStraysApart,
  sourceProfile,
} from '@warrant/report/wording';
import { Fragment } from 'react';
import { Grid } from './grid.js';
import { addressOf, OpeningLink, useEvidence } from './reading.js';
import { Statement, StatementItem, Statements } from './statement.js';

/** A date or an id, which must not break at its hyphen. */
const ONE_WORD = 12;

const cardOf = (block: Block | undefined) => (block?.type === 'list' ? block.source_id : undefined);

export const SectionBody = ({ blocks, note }: Section) => (
  <>
    {blocks.map((block, index) => {
      const card = cardOf(block);
      return (
        <Fragment key={index}>
          {card !== undefined && card !== cardOf(blocks[index - 1]) && (
            <div className="card-head">
              <SourceLine id={card} heading />
            </div>
          )}
          <BlockView block={block} />
        </Fragment>
      );
    })}
    {note && <p className="aside">{note}</p>}
  </>
);

function BlockView({ block }: { block: Block }) {
  switch (block.type) {
    case 'paragraph':
      return (
        <p>
          <Statements ids={block.claim_ids} />
        </p>
      );
    case 'list':
      return (
        <>
          {block.label && <p className="list-label">{block.label}</p>}
          <ul>
            {block.claim_ids.map((id) => (
              <li key={id}>
                <StatementItem id={id} onCard={block.source_id !== undefined} />
              </li>
            ))}
          </ul>
        </>
      );
    case 'table':
      return <Table {...block} />;
    case 'timeline':
      return (
        <ol className="timeline">
          {block.entries.map(({ date, claim_id }, index) => (
            <li key={index}>
              <b>{date}</b>
              <Statement id={claim_id} />
            </li>
          ))}
        </ol>
      );
    case 'tree':
      return <Tree branches={block.branches} />;
    case 'chart':
      return <Figure {...block} />;
    case 'remark':
      return <p>{block.text}</p>;
  }
}

function Table({ columns, rows: all }: Extract<Block, { type: 'table' }>) {
  const { numbers } = useEvidence();
  const { rows, strays } = setStraysApart(all, (id) => numbers.has(id));
  const rated = ratedColumns(columns, all);
  const grid = (some: Cell[][]) => (
    <Grid
      columns={columns.map((name, column) => (rated[column] ? `${name}†` : name))}
      rows={some.map((row, index) =>
        row.map((cell, column) =>
          column === 0 && repeatsSource(some, index) ? (
            <span key={column} className="aside">
              The same
            </span>
          ) : (
            <CellView key={column} cell={cell} inRatedColumn={rated[column]} />
          ),
        ),
      )}
    />
  );
  return (
    <>
      {rows.length > 0 && grid(rows)}
      {rated.includes(true) && <p className="aside">† {RATING_NOTE}</p>}
      {strays.length > 0 && (
        <details>
          <summary>{strays.length} sources that were left out and are not cited</summary>
          {grid(strays)}
        </details>
      )}
    </>
  );
}

const Tree = ({ branches }: { branches: Branch[] }) => (
  <ul className="tree">
    {branches.map((branch, index) => (
      <li key={index}>
        {branch.cells.map((cell, place) => (
          <Fragment key={place}>
            <CellView cell={cell} />{' '}
          </Fragment>
        ))}
        {branch.branches.length > 0 && <Tree branches={branch.branches} />}
      </li>
    ))}
  </ul>
);

/** As an image, a drawing can run nothing and load nothing. */
const Figure = ({ input, drawing, claim_ids }: Chart) => (
  <figure>
    {drawing && <img src={`data:image/svg+xml,${encodeURIComponent(drawing.svg)}`} alt={input.title} />}
    <figcaption>
      <b>{input.title}.</b> {drawing?.description}
      {claim_ids.length > 0 && (
        <details>
          <summary>What it rests on</summary>
          <Statements ids={claim_ids} />
        </details>
      )}
    </figcaption>
  </figure>
);

function CellView({ cell, inRatedColumn }: { cell: Cell; inRatedColumn?: boolean }) {
  switch (cell.type) {
    case 'claims':
      return <Statements ids={cell.claim_ids} />;
    case 'source':
      return <SourceLine id={cell.source_id} />;
    case 'label':
      return (
        <span className="label" data-short={cell.text.length <= ONE_WORD || undefined}>
          {cell.text}
        </span>
      );
    case 'rating':
      return (
        <OpeningLink className="statement" href={addressOf({ claim: cell.rests_on })}>
          {cell.value} {!inRatedColumn && <span className="aside">(model’s rating)</span>}
        </OpeningLink>
      );
    case 'excerpt':
      return (
        <span className="excerpt">
          <q>{cell.text}</q> <span className="aside">{placesText(cell.place ? [cell.place] : [])}</span>
        </span>
      );
    case 'not_found':
      return <span className="aside">{blankText(cell)}</span>;
  }
}

/** A source's title, with what must be said wherever it is. */
export function SourceLine({ id, heading, words }: { id: string; heading?: boolean; words?: string }) {
  const { sources, numbers, turn } = useEvidence();
  const source = sources.get(id);
  if (!source) return null;
  const Name = heading ? 'h3' : 'span';
  return (
    <>
      <Name>
        <OpeningLink className="statement" href={addressOf({ source: id }, turn)}>
          {words ?? source.title}
          {words === undefined && numbers.has(id) && <span className="reference">{numbers.get(id)}</span>}
        </OpeningLink>
      </Name>{' '}
      <span className="profile">
        <span className="aside">{capitalise(sourceProfile(source))}</span>
        {source.retracted && <span className="tag flag danger">Retracted</span>}
        {source.facts.caveats?.map((caveat) => (
          <span key={caveat} className="tag flag">
            {capitalise(caveat)}
          </span>
        ))}
      </span>
    </>
  );
}
