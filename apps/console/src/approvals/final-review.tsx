import { Alert, Anchor, Checkbox, Group, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import {
  pointsTo,
  type ApprovalPayload,
  type Report,
  type ReportEdits,
  type RuleFinding,
} from '@warrant/contracts';
import { PenLine, TriangleAlert } from 'lucide-react';
import { useMemo } from 'react';
import { Filter, matches } from '../parts/filter.js';
import { LongList } from '../parts/long-list.js';
import { Panel } from '../parts/page.js';
import { useDraft } from '../parts/use-draft.js';
import { counted } from '../parts/words.js';
import { addressOf, OpeningLink, type Flag } from '../reader/reading.js';
import { ReportReader } from '../reader/report-reader.js';
import { DecisionBar } from './decision-bar.js';
import { ReviewTools } from './review-tools.js';

type Draft = Extract<ApprovalPayload, { checkpoint_type: 'final_review' }>['payload'];

const NO_EDITS: ReportEdits = { claims: {}, exclude_sources: [], include_sources: [] };

export function FinalReview({
  session_id,
  report,
  sha256,
  violations,
  clinician_only,
  notice,
}: Draft & { session_id: string }) {
  const [edits, setEdits] = useDraft(sha256, NO_EDITS);
  const flags = useMemo(() => flagsOf(report, edits, violations), [report, edits, violations]);
  const changes =
    Object.keys(edits.claims).length + edits.exclude_sources.length + edits.include_sources.length;
  const notices = (
    <>
      <Alert color="blue" icon={<PenLine />} role="note" p="sm">
        <b>This draft waits for a signature.</b> Select a statement to check its source, strike it or reword
        it. {Boolean(report.screened_out?.length) && 'Under the report, you can overrule its screening. '}
        {clinician_only && 'It breaks a medical rule, so only a clinician may sign it.'}
      </Alert>
      {notice && (
        <Alert color="yellow" icon={<TriangleAlert />}>
          {notice}
        </Alert>
      )}
      {violations.map(({ rule_id, severity, evidence, quote, fix }, index) => (
        <Alert
          key={index}
          color={severity === 'critical' ? 'red' : 'yellow'}
          icon={<TriangleAlert />}
          title={`Rule ${rule_id} (${severity})`}
        >
          {evidence} {quote && <q>{quote}</q>} {fix}
        </Alert>
      ))}
    </>
  );
  return (
    <ReportReader
      session_id={session_id}
      report={report}
      flags={flags}
      notices={notices}
      tools={(claim, source_id) => (
        <ReviewTools claim={claim} source_id={source_id} report={report} edits={edits} onChange={setEdits} />
      )}
    >
      <ScreenedOut
        report={report}
        included={edits.include_sources}
        onChange={(include_sources) => setEdits({ ...edits, include_sources })}
      />
      {changes === 0 ? (
        <DecisionBar verb="Sign and release" decision={{ approved: true }} revisable="report" signs />
      ) : (
        <DecisionBar
          verb={`Send ${counted(changes, 'change')} for checking`}
          decision={{ approved: false, edits }}
          onUndo={() => setEdits(NO_EDITS)}
        />
      )}
    </ReportReader>
  );
}

function flagsOf({ claims }: Report, edits: ReportEdits, violations: RuleFinding[]): Map<string, Flag> {
  const flags = new Map<string, Flag>();
  for (const claim of claims) {
    const [edit, broken] = [
      edits.claims[claim.claim_id],
      violations.find(({ quote }) => quote && pointsTo(quote, claim)),
    ];
    const isExcluded = claim.citations.some(({ source_id }) => edits.exclude_sources.includes(source_id));
    if (edit === null) flags.set(claim.claim_id, { label: 'Struck', struck: true });
    else if (edit) flags.set(claim.claim_id, { label: `Reworded: ${edit.text ?? ''}`, struck: true });
    else if (isExcluded) flags.set(claim.claim_id, { label: 'Source ruled out', struck: true });
    else if (broken) flags.set(claim.claim_id, { label: broken.rule_id });
  }
  return flags;
}

interface ScreenedOutProps {
  report: Report;
  included: string[];
  onChange: (included: string[]) => void;
}

function ScreenedOut({ report: { sources, screened_out = [] }, included, onChange }: ScreenedOutProps) {
  const [filter, setFilter] = useInputState('');
  const titles = new Map(sources.map(({ source_id, title }) => [source_id, title]));
  const shown = screened_out.filter((id) => matches(filter, titles.get(id) ?? id));
  if (screened_out.length === 0) return null;
  return (
    <Panel title="Left out by screening">
      <Text size="sm" c="dimmed" mb="xs">
        Tick a source to overrule the screening. The report is then written again.
      </Text>
      <Filter label="Filter by title" mb="xs" value={filter} onChange={setFilter} />
      <Checkbox.Group value={included} onChange={onChange}>
        <LongList label="Sources left out" items={shown} height={320}>
          {(id) => (
            <Group py="xs" pr="xs" wrap="nowrap">
              <Checkbox className="grow" value={id} label={titles.get(id) ?? id} />
              <Anchor component={OpeningLink} href={addressOf({ source: id })} size="sm">
                Read
              </Anchor>
            </Group>
          )}
        </LongList>
      </Checkbox.Group>
    </Panel>
  );
}
