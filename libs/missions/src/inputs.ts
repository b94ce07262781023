import {
  Name,
  parseInput,
  Problem,
  type AttachedDocument,
  type Brief,
  type InputListing,
} from '@warrant/contracts';
import { z } from 'zod';

/** Something that a mission takes besides its goal. */
export interface Input<Value = unknown> extends InputListing {
  schema: z.ZodType<Value>;
  /** Reads it from the goal and the attached documents, where they leave no doubt. */
  infer?(brief: Brief): Value | undefined;
  /** What the mission reads of the documents that it names. */
  reads?: 'text' | 'tables' | 'file';
  /** Those documents are what the mission works on, so no search offers them as evidence. */
  underReview?: boolean;
  /** They are the user's own unchecked writing, so later sessions must not take them for evidence either. */
  isDraft?: boolean;
}

export function valueOf<Value>(input: Input<Value>, brief: Brief): Value | undefined {
  const given = brief.inputs?.[input.name];
  return given === undefined || given === null ? input.infer?.(brief) : input.schema.parse(given);
}

/** The ids of the documents that an input names. */
export const documentsOf = (input: Input, brief: Brief): string[] =>
  input.type === 'document' || input.type === 'documents'
    ? [(valueOf(input, brief) ?? []) as string | string[]].flat()
    : [];

/** Refuses inputs of the wrong name or shape. */
export function checkInputs(inputs: Input[], given: Record<string, unknown> = {}): void {
  const fields = Object.fromEntries(inputs.map(({ name, schema }) => [name, schema.nullish()]));
  parseInput(z.object({ inputs: z.strictObject(fields) }), { inputs: given });
}

export const missingFrom = (inputs: Input[], brief: Brief): Input[] =>
  inputs.filter((input) => input.required && valueOf(input, brief) === undefined);

/** The 422 that names what a mission lacks. */
export function lacking(inputs: Pick<Input, 'name' | 'description'>[], why?: string): Problem {
  const needs = inputs.map(({ name, description }) => `inputs.${name} is missing: ${description}`);
  return new Problem('invalid_input', [why, ...needs].filter(Boolean).join(' '), {
    facts: { missing: inputs.map(({ name }) => name) },
  });
}

export const DocumentId = z.string().max(100).toLowerCase();

/** Of the attached documents: the only one, or the only one that the goal names, or whose name gives it away. */
export function theDocument({ goal, attached = [] }: Brief, telltale: RegExp): string | undefined {
  // "Check this against label.pdf" names the evidence.
  const [asked = '', ...against] = goal
    .toLowerCase()
    .split(/\b(?:against|using|according to|compared (?:to|with))\b/);
  const isIn =
    (text: string) =>
    ({ name }: AttachedDocument) =>
      text.includes(name.toLowerCase());
  const others = attached.filter((document) => !isIn(against.join(' '))(document));
  const candidates = [others, others.filter(isIn(asked)), others.filter(({ name }) => telltale.test(name))];
  return candidates.find((found) => found.length === 1)?.[0]?.document_id;
}

export const listInput = (name: string, description: string, most: number, least = 1): Input<string[]> => ({
  ...{ name, description, type: 'list', required: false },
  schema: z
    .array(Name)
    .min(least)
    .max(most)
    .refine(
      (names) => new Set(names.map((one) => one.toLowerCase())).size === names.length,
      'repeats a name',
    ),
});
