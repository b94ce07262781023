import type { Claim } from '@warrant/contracts';
import { isOwnWording, quotedShape, sourceTag } from '@warrant/report/wording';
import { Fragment, memo, use } from 'react';
import { Grid, SHORT } from './grid.js';
import { addressOf, Flags, OpeningLink, SelectedClaim, useEvidence, type Flag } from './reading.js';

export const KINDS: Record<Claim['kind'], { name: string; meaning: string }> = {
  finding: { name: 'Finding', meaning: 'The source says this.' },
  computed: { name: 'Computed', meaning: 'Code worked this out from data.' },
  inference: { name: 'Inference', meaning: 'Reasoned from the sources; none of them says it.' },
};

interface Props {
  id: string;
  /** It stands on its source's card, which says what kind of source that is. */
  onCard?: boolean;
  /** Shown in place of its text. */
  words?: string;
}

export function Statement({ id, ...props }: Props) {
  const claim = useEvidence().claims.get(id);
  const [selected, flag] = [use(SelectedClaim) === id, use(Flags)?.get(id)];
  return claim && <StatementLink {...props} claim={claim} selected={selected} flag={flag} />;
}

const StatementLink = memo(function StatementLink({
  claim,
  words,
  onCard,
  selected,
  flag,
}: Omit<Props, 'id'> & { claim: Claim; selected: boolean; flag: Flag | undefined }) {
  const { claim_id, kind, text, citations } = claim;
  const isQuotation = claim.quoted && !isOwnWording(claim);
  const { sources, numbers, turn } = useEvidence();
  const cited = [...new Set(citations.map(({ source_id }) => source_id))].flatMap(
    (id) => sources.get(id) ?? [],
  );
  const tag = isQuotation && !onCard && cited[0] && sourceTag(cited[0]);
  return (
    <OpeningLink
      className="statement"
      href={addressOf({ claim: claim_id }, turn)}
      data-kind={kind}
      data-struck={flag?.struck}
      aria-current={selected || undefined}
    >
      {kind !== 'finding' && <span className="tag">{KINDS[kind].name}</span>}
      <span className="words" data-value={(isOwnWording(claim) && text.length <= SHORT) || undefined}>
        {words ?? (isQuotation ? `“${text.replaceAll('\n', ' • ')}”` : text)}
      </span>
      {tag && <span className="aside"> ({tag})</span>}
      {cited.map(({ source_id, retracted }) => (
        <span key={source_id} className="reference" data-retracted={retracted === true || undefined}>
          {'\u2060'}
          {numbers.get(source_id)}
          {retracted && ' retracted'}
        </span>
      ))}
      {flag && <span className="tag flag">{flag.label}</span>}
    </OpeningLink>
  );
});

export const Statements = ({ ids }: { ids: string[] }) =>
  ids.map((id) => (
    <Fragment key={id}>
      <Statement id={id} />{' '}
    </Fragment>
  ));

/** As an item of a list, where a quoted list or table has room to keep its shape. */
export function StatementItem({ id, onCard }: Props) {
  const claim = useEvidence().claims.get(id);
  if (!claim?.quoted || !claim.text.includes('\n')) return <Statement id={id} onCard={onCard} />;
  const shape = quotedShape(claim.text);
  return (
    <>
      <Statement
        id={id}
        onCard={onCard}
        words={shape.lead === undefined ? 'From a table' : `“${shape.lead}”`}
      />
      {'rows' in shape ? (
        <Grid columns={shape.header} rows={shape.rows} />
      ) : (
        <ul>
          {shape.lines.map((line, index) => (
            <li key={index}>
              <OpeningLink className="statement" href={addressOf({ claim: id })} tabIndex={-1}>
                “{line}”
              </OpeningLink>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
