import { Alert, Button, Code, CopyButton, Group } from '@mantine/core';
import { KeyRound } from 'lucide-react';

export const Secret = ({ name, value }: { name: string; value: string }) => (
  <Alert icon={<KeyRound />} title={`Copy ${name} now. It is not shown again.`}>
    <Group gap="xs">
      <Code className="raw" bg="var(--mantine-color-body)">
        {value}
      </Code>
      <CopyButton value={value}>
        {({ copied, copy }) => (
          <Button size="xs" variant="default" onClick={copy}>
            {copied ? 'Copied' : 'Copy'}
          </Button>
        )}
      </CopyButton>
    </Group>
  </Alert>
);
