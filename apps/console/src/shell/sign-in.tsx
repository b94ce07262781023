import { Button, Center, Code, Divider, Paper, Stack, Text, TextInput, Title } from '@mantine/core';
import { useDocumentTitle, useInputState } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { SignIn as Credential } from '@warrant/contracts';
import { useEffect, useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { client, queries } from '../api.js';
import { Form } from '../parts/form.js';
import { Failure } from '../parts/states.js';
import { forgetDrafts } from '../parts/use-draft.js';
import { Brand } from './brand.js';

/** A link works once, but whoever opens it again may still be signed in. */
const signIn = (credential: Credential) =>
  client.signIn(credential).catch(async (error: unknown) => {
    const me = 'ticket' in credential && (await client.me().catch(() => undefined));
    if (!me) throw error;
    return me;
  });

export function SignIn() {
  useDocumentTitle('Sign in · Warrant');
  const [key, setKey] = useInputState('');
  const [link] = useState(() => new URLSearchParams(location.hash.slice(1)));
  const methods = useQuery({ queryKey: ['sign-in'], queryFn: () => client.signInMethods() });
  const { mutate, error, isPending } = useMutation({
    mutationFn: signIn,
    onSuccess: (me) => {
      queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'me' });
      forgetDrafts();
      queries.setQueryData(['me'], me);
      if (location.pathname === '/sign-in') navigate('/', { replace: true });
    },
  });

  useEffect(() => {
    const ticket = link.get('ticket');
    if (!ticket) return;
    history.replaceState(null, '', location.pathname);
    mutate({ ticket });
  }, [link, mutate]);

  const back = new URLSearchParams({
    next: location.pathname === '/sign-in' ? '/' : location.pathname + location.search,
  });
  const refusal = link.get('error');
  return (
    <Center component="main" mih="100dvh" p="md">
      <Stack w={400} gap="lg">
        <Brand />
        <Paper p="xl">
          <Form onSubmit={() => mutate({ key })}>
            <div>
              <Title order={1}>Sign in</Title>
              <Text c="dimmed" size="sm" mt={4}>
                Research in which every statement opens onto its source.
              </Text>
            </div>
            <Failure error={error ?? (refusal ? new Error(refusal) : null)} />
            {methods.data?.methods.map(
              (method) =>
                method.id === 'oidc' && (
                  <Stack key={method.id}>
                    <Button component="a" href={`${method.url}?${back.toString()}`} variant="default">
                      Continue with {method.name}
                    </Button>
                    <Divider label="or" />
                  </Stack>
                ),
            )}
            <TextInput
              label="API key"
              type="password"
              autoComplete="current-password"
              required
              withAsterisk={false}
              value={key}
              onChange={setKey}
            />
            <Button type="submit" loading={isPending}>
              Sign in
            </Button>
          </Form>
        </Paper>
        <Text c="dimmed" size="sm" ta="center">
          Your admin can make you a key. On your own machine, open the link that <Code>npm start</Code>{' '}
          prints.
        </Text>
      </Stack>
    </Center>
  );
}
