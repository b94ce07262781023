import { Stack, Text } from '@mantine/core';
import type { InputListing } from '@warrant/contracts';
import { lazy } from '../parts/lazy.js';

const InputField = lazy(() => import('./input-field.js'), null);

export type InputValue = string | number | string[] | Record<string, number> | null;
export type Inputs = Record<string, InputValue>;

const isGiven = (value: InputValue) =>
  typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : String(value).trim() !== '';

/** A field that is left empty is not sent, so that Warrant reads it from the question. */
export function givenInputs(inputs: Inputs): Inputs | undefined {
  const given = Object.entries(inputs).filter(([, value]) => isGiven(value));
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

interface Props {
  listed: InputListing[];
  values: Inputs;
  missing?: string[];
  onChange: (values: Inputs) => void;
}

/** More optional fields than this are folded away. */
const MOST_OPTIONAL = 3;

export function MissionInputs({ listed, values, missing = [], onChange }: Props) {
  if (listed.length === 0) return null;
  const folded =
    listed.filter(({ required }) => !required).length > MOST_OPTIONAL
      ? listed.filter(({ name, required }) => !required && !missing.includes(name))
      : [];
  const field = (input: InputListing) => (
    <InputField
      key={input.name}
      input={input}
      value={values[input.name]}
      isMissing={missing.includes(input.name)}
      onChange={(value) => onChange({ ...values, [input.name]: value })}
    />
  );
  return (
    <Stack gap="sm" pl="md" style={{ borderLeft: '2px solid var(--line)' }}>
      {listed.filter((input) => !folded.includes(input)).map(field)}
      {folded.length > 0 && (
        <details>
          <Text component="summary" size="sm">
            Details, which are otherwise read from your question
          </Text>
          <Stack gap="sm" mt="sm">
            {folded.map(field)}
          </Stack>
        </details>
      )}
    </Stack>
  );
}
