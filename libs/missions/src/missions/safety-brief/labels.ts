import { StatedClaim, type Cell } from '@warrant/contracts';
import { labelsOn } from '@warrant/report';
import { z } from 'zod';
import { boxedWarningsUnnamed } from '../../boxed-warnings.js';
import { blank, cell, inWords, label, nameIn, standing } from '../../cells.js';
import { definePart, type Compile, type Findings, type Finished, type Material } from '../../material.js';
import { table } from '../../worker.js';
import { medicineOf, safetyOf } from './medicine.js';

const Rows = z.array(z.object({ us: StatedClaim.nullable(), eu: StatedClaim.nullable(), risk: z.string() }));
const Comparison = z.object({ warnings: Rows, reactions: Rows });
type Topic = keyof z.infer<typeof Comparison>;

/** The US label first. One of neither region's form is only quoted. */
const labelsIn = (findings: Findings) =>
  labelsOn(safetyOf(medicineOf(findings)), findings.sources)
    .flatMap(({ source, region }) => (region ? { source, region } : []))
    .sort((one, other) => other.region.localeCompare(one.region));

export const sideBySideLabels = definePart({
  id: 'labels',
  instructions: `the labels side by side, one row for each risk. Contraindications are quoted elsewhere, and get no row.
  - warnings: the boxed warning first, then every other risk in the US "Warnings and precautions" and in section 4.4 of the EU label, twelve at most.
  - reactions: up to six of the commonest in the US "Adverse reactions" and in section 4.8 of the EU label, other than those in the warnings.
  In a row, "us" is one short claim on what the US label says of that risk, with its frequency and comparator if it gives them, citing that label alone. "eu" is the same for the EU label. Either is null if that label was not found, or says nothing of the risk anywhere. "risk" is its name, in up to four words copied exactly from one of the two.`,
  reply: Comparison,
  context(findings) {
    const labels = labelsIn(findings);
    return ['US', 'EU'].map((where) => {
      const source = labels.find(({ region }) => region === where)?.source;
      return source ? `The ${where} label is source ${source.source_id}.` : `No ${where} label was found.`;
    });
  },
});

/** A claim goes only in the column of the one label that it cites, so no US warning can pass for a European one. */
function rowsOf(topic: Topic, material: Material) {
  const labels = labelsIn(material);
  return (material.written(sideBySideLabels)?.[topic] ?? [])
    .map(({ us, eu, risk }) => ({
      risk,
      blanks: labels.map(({ region }) => blank([region === 'US' ? us : eu])),
      cells: labels.map(({ source, region }) =>
        standing([region === 'US' ? us : eu], material).filter((claim) =>
          material.sourcesOf(claim).every(({ source_id }) => source_id === source.source_id),
        ),
      ),
    }))
    .filter(({ cells }) => cells.flat().length > 0);
}

export const labelTable =
  (topic: Topic): Compile =>
  (material) => {
    const rows = rowsOf(topic, material).map(({ risk, cells, blanks }): Cell[] => [
      label(nameIn(risk, cells.flat(), material) ?? 'Other'),
      ...cells.map((claims, column) => cell(claims, material, blanks[column])),
    ]);
    const hasBlank = rows.flat().some(({ type }) => type === 'not_found');
    return {
      blocks: table(['Risk', ...labelsIn(material).map(({ region }) => `${region} label`)], rows),
      note: hasBlank
        ? '“Not found” means that no statement was drawn from that label, and “withheld” that one was, but failed its checks. Read the label before you rely on the difference.'
        : undefined,
    };
  };

export function labelsUnused(finished: Finished): string[] {
  if (finished.mode === 'extractive') return [];
  const labels = labelsIn(finished);
  const rows = [...rowsOf('warnings', finished), ...rowsOf('reactions', finished)];
  const said = rows.flatMap(({ cells }) => cells.flat().map((claim) => finished.standing(claim)?.text));
  const boxed = boxedWarningsUnnamed(
    said.join(' '),
    labels.map(({ source }) => source),
  );
  return [
    ...labels.flatMap(({ region }, column) =>
      rows.some(({ cells }) => cells[column]?.length)
        ? []
        : `No warning or adverse reaction was drawn from the ${region} label.`,
    ),
    ...(boxed.length > 0 ? [`The boxed warning of ${inWords(boxed)} has no row.`] : []),
  ];
}
