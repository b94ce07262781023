import { Alert, Code, Text } from '@mantine/core';
import { Quote } from 'lucide-react';
import { useModel } from '../api.js';

export function ModelNotice() {
  if (useModel().data?.model !== null) return null;
  return (
    <Alert color="gray" icon={<Quote size={18} />} title="No language model is set up" role="note">
      <Text size="sm">
        Searches are real, and reports quote their sources word for word. Nothing is written or inferred.
      </Text>
      <Text component="details" size="sm" mt={6}>
        <summary>How to add a model</summary>
        <Text size="sm" my="xs">
          Start Warrant with the address of any OpenAI-compatible server. <Code>docs/models.md</Code> has the
          rest.
        </Text>
        <Code block className="raw">
          OPENAI_BASE_URL=https://api.openai.com/v1 OPENAI_API_KEY=… WARRANT_MODEL=… npm start
        </Code>
      </Text>
    </Alert>
  );
}
