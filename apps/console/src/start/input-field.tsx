import { Group, MultiSelect, NumberInput, Select, Stack, TagsInput, Textarea } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { InputListing } from '@warrant/contracts';
import { client } from '../api.js';
import { useReadyDocuments } from '../library/use-documents.js';
import { dotted, nameOf, when } from '../parts/words.js';
import type { InputValue } from './mission-inputs.js';

interface Props {
  input: InputListing;
  value: InputValue | undefined;
  isMissing: boolean;
  onChange: (value: InputValue) => void;
}

const ADD = 'Type one and press Enter';

export default function InputField({ input, value, isMissing, onChange }: Props) {
  const data = useOptions(input);
  const field = {
    label: `${nameOf(input.name)}${input.required ? '' : ' (optional)'}`,
    description: input.description,
    error: isMissing && 'This mission needs it, and the question does not give it.',
  };
  const text = typeof value === 'string' ? value : '';
  const list = Array.isArray(value) ? value : [];

  switch (input.type) {
    case 'text':
      return (
        <Textarea
          {...field}
          autosize
          maxRows={8}
          value={text}
          onChange={({ target }) => onChange(target.value)}
        />
      );
    case 'number':
      return (
        <NumberInput
          {...field}
          hideControls
          value={typeof value === 'number' ? value : text}
          onChange={onChange}
        />
      );
    case 'list':
      return <TagsInput {...field} placeholder={ADD} splitChars={[]} value={list} onChange={onChange} />;
    case 'choice':
    case 'document':
    case 'session':
      return (
        <Select
          {...field}
          data={data}
          searchable
          nothingFoundMessage="None"
          value={text || null}
          onChange={onChange}
        />
      );
    case 'choices':
    case 'documents':
      return (
        <MultiSelect
          {...field}
          data={data}
          searchable
          nothingFoundMessage="None"
          value={list}
          onChange={onChange}
        />
      );
    case 'weights': {
      const weights = typeof value === 'object' && !Array.isArray(value) ? (value ?? {}) : {};
      const rename = (names: string[]) =>
        onChange(Object.fromEntries(names.map((name) => [name, weights[name] ?? 1])));
      return (
        <Stack gap="xs">
          <TagsInput
            {...field}
            placeholder={ADD}
            splitChars={[]}
            value={Object.keys(weights)}
            onChange={rename}
          />
          <Group gap="xs">
            {Object.entries(weights).map(([name, weight]) => (
              <NumberInput
                key={name}
                label={`Weight of ${name}`}
                size="xs"
                min={0}
                hideControls
                defaultValue={weight}
                onChange={(next) => onChange({ ...weights, [name]: Number(next) })}
              />
            ))}
          </Group>
        </Stack>
      );
    }
  }
}

function useOptions({ type, options = [] }: InputListing) {
  const documents = useReadyDocuments();
  const sessions = useQuery({
    queryKey: ['sessions', 'released'],
    queryFn: async () => (await client.sessions({ limit: 200 })).items.filter(({ released }) => released),
    enabled: type === 'session',
  });
  if (type === 'session')
    return sessions.data?.map(({ session_id, goal, created_at }) => ({
      value: session_id,
      label: dotted(when(created_at), goal),
    }));
  if (type.startsWith('document'))
    return documents.map(({ document_id, name }) => ({ value: document_id, label: name }));
  return options.map((value) => ({ value, label: nameOf(value) }));
}
