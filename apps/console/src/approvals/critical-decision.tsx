import { Badge, Group, List, Radio, Stack, Text } from '@mantine/core';
import type { CriticalQuestion } from '@warrant/contracts';
import { useState } from 'react';
import { Panel } from '../parts/page.js';
import { ReportReader } from '../reader/report-reader.js';
import { DecisionBar } from './decision-bar.js';

export function CriticalDecision({
  session_id,
  question,
  causes,
  options,
  recommended,
  report,
}: CriticalQuestion & { session_id: string }) {
  const [option_id, setOption] = useState(recommended);
  const bar = <DecisionBar verb="Confirm this choice" decision={{ approved: true, option_id }} />;
  return (
    <Stack>
      <Panel title={question}>
        {causes.length > 0 && (
          <List size="sm" mb="md">
            {causes.map((cause, index) => (
              <List.Item key={index}>{cause}</List.Item>
            ))}
          </List>
        )}
        <Radio.Group aria-label="Options" value={option_id} onChange={setOption}>
          <Stack gap="xs">
            {options.map((option) => (
              <Radio.Card key={option.option_id} value={option.option_id} className="choice">
                <Group gap="sm" wrap="nowrap">
                  <Radio.Indicator size="xs" />
                  <Text size="sm" className="grow">
                    {option.description}
                  </Text>
                  {option.option_id === recommended && <Badge>Recommended</Badge>}
                </Group>
              </Radio.Card>
            ))}
          </Stack>
        </Radio.Group>
      </Panel>
      {report ? (
        <ReportReader session_id={session_id} report={report}>
          {bar}
        </ReportReader>
      ) : (
        bar
      )}
    </Stack>
  );
}
