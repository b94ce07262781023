import { Button, Group, Paper, Stack, Textarea, Title } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ChatMessage, LibraryScope } from '@warrant/contracts';
import { Plus } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { client, useList } from '../api.js';
import { Form } from '../parts/form.js';
import { Page, RowText } from '../parts/page.js';
import { Empty, Failure, Loaded, PagedList } from '../parts/states.js';
import { useDraft } from '../parts/use-draft.js';
import { when } from '../parts/words.js';
import { EvidencePane } from '../reader/evidence-pane.js';
import { EvidenceContext } from '../reader/reading.js';
import { SideBySide } from '../reader/side-by-side.js';
import { useMay } from '../shell/me.js';
import { Attachments, useUploads } from '../start/attachments.js';
import { ModelNotice } from '../start/model-notice.js';
import { Answer, Answering, evidenceOfTurn, Question } from './turns.js';

export default function ChatPage({ conversation_id }: { conversation_id: string | undefined }) {
  return conversation_id ? <Conversation id={conversation_id} /> : <Conversations />;
}

function Conversations() {
  const conversations = useList(['conversations'], (paging) => client.conversations(paging));
  const [scope, setScope] = useState<LibraryScope>({});
  return (
    <Page
      title="Chat"
      about="Quick questions, with answers that are checked and cited as a report is."
      width={820}
    >
      <ModelNotice />
      {useMay('run') && (
        <Paper p="lg">
          <Composer scope={scope}>
            <Attachments scope={scope} onChange={setScope} />
          </Composer>
        </Paper>
      )}
      <Stack gap="xs">
        <Title order={2} size="h3">
          Conversations
        </Title>
        <PagedList query={conversations} empty={<Empty title="No conversations yet" />}>
          {({ conversation_id, title, created_at }) => (
            <li key={conversation_id}>
              <Link href={`/chat/${conversation_id}`} className="row">
                <RowText title={title}>{when(created_at)}</RowText>
              </Link>
            </li>
          )}
        </PagedList>
      </Stack>
    </Page>
  );
}

function Conversation({ id }: { id: string }) {
  const query = useQuery({ queryKey: ['conversation', id], queryFn: () => client.conversation(id) });
  return (
    <Page
      title="Chat"
      width={1320}
      actions={
        <Button component={Link} href="/chat" variant="default" leftSection={<Plus size={16} />}>
          New conversation
        </Button>
      }
    >
      <Loaded query={query}>{({ messages }) => <Messages id={id} messages={messages} />}</Loaded>
    </Page>
  );
}

function Messages({ id, messages }: { id: string; messages: ChatMessage[] }) {
  const [search] = useSearchParams();
  const answers = new Map(
    messages.flatMap((message) =>
      message.role === 'assistant' ? [[message.session_id, message] as const] : [],
    ),
  );
  const questions = messages.filter(({ role }) => role === 'user');
  const opened = answers.get(search.get('turn') ?? '');
  const mayRun = useMay('run');
  useEffect(() => {
    if (!location.search) scrollTo(0, document.body.scrollHeight);
  }, [messages.length]);

  const pane = opened && (
    <EvidenceContext value={evidenceOfTurn(opened)}>
      <EvidencePane key={opened.session_id} />
    </EvidenceContext>
  );
  return (
    <SideBySide
      pane={pane}
      otherwise={<Empty title="Sources open here" hint="Select any statement in an answer." />}
    >
      {questions.map(({ session_id, content }) => {
        const answer = answers.get(session_id);
        return (
          <Stack key={session_id} gap="xs">
            <Question>{content}</Question>
            {answer ? (
              <Answer answer={answer} selected={answer === opened ? search.get('claim') : null} />
            ) : (
              <Answering session_id={session_id} />
            )}
          </Stack>
        );
      })}
      {mayRun && (
        <Paper className="action-bar" p="sm" shadow="md">
          <Composer conversation_id={id} busy={answers.size < questions.length} />
        </Paper>
      )}
    </SideBySide>
  );
}

interface ComposerProps {
  conversation_id?: string;
  scope?: LibraryScope;
  busy?: boolean;
  children?: ReactNode;
}

function Composer({ conversation_id, scope, busy, children }: ComposerProps) {
  const [content, setContent] = useDraft(`message ${conversation_id ?? ''}`, '');
  const send = useMutation({
    mutationFn: () => client.sendMessage({ content, conversation_id, ...scope }),
    onSuccess: (turn) => {
      setContent('');
      navigate(`/chat/${turn.conversation_id}`, { replace: conversation_id !== undefined });
    },
  });
  const isHeld = useUploads() > 0 || Boolean(busy) || send.isPending;
  const submit = () => {
    if (!isHeld && content.trim()) send.mutate();
  };
  return (
    <Form onSubmit={submit}>
      <Failure error={send.error} />
      <Group gap="xs" align="end" wrap="nowrap">
        <Textarea
          className="grow"
          aria-label="Message"
          placeholder={conversation_id ? 'Ask a follow-up' : 'Ask about your documents or the literature'}
          autosize
          maxRows={8}
          value={content}
          onChange={({ target }) => setContent(target.value)}
          onKeyDown={getHotkeyHandler([['Enter', submit]])}
        />
        <Button type="submit" disabled={isHeld}>
          Send
        </Button>
      </Group>
      {children}
    </Form>
  );
}
