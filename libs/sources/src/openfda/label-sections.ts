import type { TextBlock } from '@warrant/contracts';
import { paragraph, section } from '../reading/draft.js';
import { first, parseHtml, textOf, type Element } from '../reading/markup.js';
import { texts } from '../reading/shapes.js';
import { tableBlocks } from '../reading/table.js';

/**
 * In reading order. openFDA repeats subsections (`pregnancy`, `pharmacokinetics`) as members of their own,
 * so `parts` are read only on a label that lacks the section that holds them.
 */
const SECTIONS: { member: string; title: string; parts?: string[] }[] = [
  { member: 'boxed_warning', title: 'Boxed warning' },
  { member: 'active_ingredient', title: 'Active ingredient' },
  { member: 'indications_and_usage', title: 'Indications and usage' },
  { member: 'contraindications', title: 'Contraindications' },
  { member: 'warnings_and_cautions', title: 'Warnings and precautions' },
  { member: 'warnings', title: 'Warnings' },
  { member: 'do_not_use', title: 'When not to use' },
  { member: 'ask_doctor', title: 'When to ask a doctor' },
  { member: 'ask_doctor_or_pharmacist', title: 'When to ask a doctor or pharmacist' },
  { member: 'when_using', title: 'During use' },
  { member: 'stop_use', title: 'When to stop' },
  { member: 'precautions', title: 'Precautions', parts: ['general_precautions'] },
  { member: 'adverse_reactions', title: 'Adverse reactions' },
  { member: 'drug_interactions', title: 'Drug interactions' },
  { member: 'dosage_and_administration', title: 'Dosage and administration' },
  { member: 'dosage_forms_and_strengths', title: 'Dosage forms and strengths' },
  {
    member: 'use_in_specific_populations',
    title: 'Use in specific populations',
    parts: ['pregnancy', 'pregnancy_or_breast_feeding', 'nursing_mothers', 'pediatric_use', 'geriatric_use'],
  },
  { member: 'drug_abuse_and_dependence', title: 'Drug abuse and dependence' },
  { member: 'overdosage', title: 'Overdosage' },
  { member: 'description', title: 'Description' },
  {
    member: 'clinical_pharmacology',
    title: 'Clinical pharmacology',
    parts: ['mechanism_of_action', 'pharmacokinetics'],
  },
  { member: 'nonclinical_toxicology', title: 'Nonclinical toxicology' },
  { member: 'clinical_studies', title: 'Clinical studies' },
];

export function labelSections(label: Record<string, unknown>): TextBlock[] {
  const read = (member: string) => texts.safeParse(label[member]).data ?? [];
  return SECTIONS.flatMap(({ member, title, parts = [] }) => {
    const members = read(member).length > 0 ? [member] : parts;
    const tables = members
      .flatMap((name) => read(`${name}_table`))
      .flatMap((html) => first(parseHtml(html), 'table') ?? []);
    const prose = members.flatMap(read).flatMap((text) => withoutTables(withoutTitle(text, title), tables));
    return section(title, [
      ...prose.flatMap((text) => text.split(LOST_BREAK)).map(paragraph),
      ...tables.flatMap((table) => section(textOf(table, 'caption') || 'Table', tableBlocks(table), 3)),
    ]);
  });
}

/**
 * A section comes as one line. Its paragraphs show again before a bullet, before a subsection's number ("5.2 Title"),
 * and after the reference that closes a highlight ("(5.2) Next").
 */
const LOST_BREAK =
  / ?[•●▪] ?| (?<=[.)\]] )(?=\d\d?\.\d\d? [A-Z][a-z])| (?<=\( ?\d\d?(?:\.\d\d?)?(?: ?, \d\d?(?:\.\d\d?)?){0,5} ?\) )(?=[A-Z])/;

/** A section opens with its own number and title, which would run into its first sentence. */
function withoutTitle(text: string, title: string): string {
  const start = /^(?:\d\d?\.? )?/.exec(text)?.[0].length ?? 0;
  const rest = text.slice(start + title.length);
  const isTitled = text.slice(start, start + title.length).toLowerCase() === title.toLowerCase();
  return isTitled && /^:? [^a-z]/.test(rest) ? rest.replace(/^:? /, '') : text;
}

const SPACING = /[ ^]/g;

/** The text around the tables. openFDA also pours each table into the text, cell after cell, where it cannot be read. */
function withoutTables(text: string, tables: Element[]): string[] {
  if (tables.length === 0) return [text];
  const squeezed = text.replace(SPACING, '');
  const offsets = Array.from(text.matchAll(/[^ ^]/g), ({ index }) => index);
  const pieces: string[] = [];
  let searched = 0;
  for (const table of tables) {
    const cells = textOf(table).replace(SPACING, '');
    const start = cells ? squeezed.indexOf(cells, searched) : -1;
    if (start < 0) continue;
    pieces.push(text.slice(offsets[searched], offsets[start]));
    searched = start + cells.length;
  }
  return [...pieces, text.slice(offsets[searched] ?? text.length)];
}
