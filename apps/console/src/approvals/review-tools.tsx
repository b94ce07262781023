import { Button, Group, Textarea } from '@mantine/core';
import type { Claim, Report, ReportEdits } from '@warrant/contracts';
import { useState } from 'react';
import { Form } from '../parts/form.js';

interface Props {
  claim: Claim | undefined;
  source_id: string;
  report: Report;
  edits: ReportEdits;
  onChange: (edits: ReportEdits) => void;
}

const SMALL = { variant: 'default', size: 'xs' };

/** A reviewer's changes are only noted here. They are sent together, and checked as a model's words are. */
export function ReviewTools({ claim, source_id, report, edits, onChange }: Props) {
  const [wording, setWording] = useState<string>();
  const edit = claim && edits.claims[claim.claim_id];
  const setEdit = (next: typeof edit) => {
    if (!claim) return;
    const { [claim.claim_id]: _replaced, ...others } = edits.claims;
    onChange({ ...edits, claims: next === undefined ? others : { ...others, [claim.claim_id]: next } });
    setWording(undefined);
  };
  const others = edits.exclude_sources.filter((id) => id !== source_id);
  const isExcluded = others.length < edits.exclude_sources.length;

  if (wording !== undefined) {
    return (
      <Form onSubmit={() => setEdit(wording.trim() === claim?.text ? undefined : { text: wording.trim() })}>
        <Textarea
          label="New wording"
          autosize
          maxRows={5}
          required
          withAsterisk={false}
          autoFocus
          value={wording}
          onChange={({ target }) => setWording(target.value)}
        />
        <Group gap="xs" justify="end">
          <Button {...SMALL} onClick={() => setWording(undefined)}>
            Back
          </Button>
          <Button type="submit" size="xs">
            Keep this wording
          </Button>
        </Group>
      </Form>
    );
  }
  return (
    <Group gap="xs">
      {claim && (
        <>
          <Button {...SMALL} onClick={() => setEdit(edit === undefined ? null : undefined)}>
            {edit === undefined ? 'Strike' : 'Restore'}
          </Button>
          <Button {...SMALL} onClick={() => setWording(edit?.text ?? claim.text)}>
            Reword
          </Button>
        </>
      )}
      {report.sources.some((source) => source.source_id === source_id) && (
        <Button
          {...SMALL}
          onClick={() =>
            onChange({ ...edits, exclude_sources: isExcluded ? others : [...others, source_id] })
          }
        >
          {isExcluded ? 'Keep this source' : 'Rule this source out'}
        </Button>
      )}
    </Group>
  );
}
