import { Button, Input, Paper } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { MissionListing } from '@warrant/contracts';
import { lazy } from '../parts/lazy.js';
import { RowText } from '../parts/page.js';

const MissionGallery = lazy(() => import('./mission-gallery.js'), null);

interface Props {
  chosen: MissionListing | undefined;
  onChoose: (id: string | undefined) => void;
}

export function MissionPicker({ chosen, onChoose }: Props) {
  const [opened, { open, close }] = useDisclosure();
  return (
    <Input.Wrapper label="Mission" labelElement="div">
      <Paper mt={2}>
        <div className="row">
          <RowText title={chosen?.name ?? 'Let Warrant choose'}>
            {chosen?.purpose ??
              'The mission sets the method and the shape of the report. It is picked from your question.'}
          </RowText>
          <Button variant="default" size="xs" aria-label="Choose a mission" onClick={open}>
            Choose
          </Button>
        </div>
      </Paper>
      {opened && (
        <MissionGallery
          chosen={chosen?.id}
          onClose={close}
          onChoose={(id) => {
            if (id !== chosen?.id) onChoose(id);
            close();
          }}
        />
      )}
    </Input.Wrapper>
  );
}
