import { TextInput, type TextInputProps } from '@mantine/core';
import { Search } from 'lucide-react';

export const Filter = ({ label, ...props }: TextInputProps & { label: string }) => (
  <TextInput
    type="search"
    aria-label={label}
    placeholder={label}
    leftSection={<Search size={15} />}
    {...props}
  />
);

export const matches = (filter: string, ...texts: string[]): boolean =>
  texts.join(' ').toLowerCase().includes(filter.trim().toLowerCase());
