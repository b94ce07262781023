import { Stack } from '@mantine/core';
import type { InputListing } from '@warrant/contracts';
import { lazy, Suspense } from 'react';
import { Waiting } from '../parts/states.js';

const InputField = lazy(() => import('./input-field.js'));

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

export const MissionInputs = ({ listed, values, missing, onChange }: Props) =>
  listed.length > 0 && (
    <Stack gap="sm" pl="md" style={{ borderLeft: '2px solid var(--line)' }}>
      <Suspense fallback={<Waiting />}>
        {listed.map((input) => (
          <InputField
            key={input.name}
            input={input}
            value={values[input.name]}
            isMissing={missing?.includes(input.name) ?? false}
            onChange={(value) => onChange({ ...values, [input.name]: value })}
          />
        ))}
      </Suspense>
    </Stack>
  );
