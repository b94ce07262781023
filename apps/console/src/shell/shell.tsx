import {
  ActionIcon,
  Alert,
  AppShell,
  Badge,
  Box,
  Burger,
  Group,
  NavLink,
  Text,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { useDidUpdate, useDisclosure, useMediaQuery } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { isProblem } from '@warrant/client';
import {
  BookOpen,
  Eye,
  FileText,
  Inbox,
  LogOut,
  MessageSquare,
  Moon,
  Search,
  Settings,
  Sun,
  WifiOff,
} from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { client, usePendingApprovals } from '../api.js';
import { Failure } from '../parts/states.js';
import { Brand } from './brand.js';
import { Crashes } from './crashes.js';
import { useMe } from './me.js';

const SECTIONS = [
  { href: '/', label: 'Ask', Icon: Search, needs: 'run' },
  { href: '/sessions', label: 'Sessions', Icon: FileText, needs: 'read' },
  { href: '/approvals', label: 'Approvals', Icon: Inbox, needs: 'read' },
  { href: '/library', label: 'Library', Icon: BookOpen, needs: 'read' },
  { href: '/chat', label: 'Chat', Icon: MessageSquare, needs: 'read' },
  { href: '/watches', label: 'Watches', Icon: Eye, needs: 'read' },
  { href: '/admin', label: 'Admin', Icon: Settings, needs: 'manage' },
] as const;

export function Shell({ children }: { children: ReactNode }) {
  const { permissions } = useMe();
  const [path] = useLocation();
  const [menuOpen, menu] = useDisclosure();
  const isWide = useMediaQuery('(min-width: 62em)', true, { getInitialValueInEffect: false });
  const pending = usePendingApprovals();
  const main = useRef<HTMLElement>(null);

  // A new page starts at its top, for the keyboard too. A change of tab is no new page.
  useDidUpdate(() => {
    scrollTo(0, 0);
    if (!document.activeElement?.matches('[role=tab]')) main.current?.focus({ preventScroll: true });
  }, [path]);

  return (
    <AppShell
      header={{ height: 54, collapsed: isWide }}
      navbar={{ width: 208, breakpoint: 'md', collapsed: { mobile: !menuOpen } }}
      padding={{ base: 'sm', sm: 'lg', lg: 'xl' }}
    >
      {!isWide && (
        <AppShell.Header>
          <Group h="100%" px="sm" justify="space-between">
            <Brand />
            <Burger
              opened={menuOpen}
              onClick={menu.toggle}
              size="sm"
              aria-label="Menu"
              aria-expanded={menuOpen}
            />
          </Group>
        </AppShell.Header>
      )}
      <AppShell.Navbar p="sm" aria-label="Sections" inert={!isWide && !menuOpen}>
        <a className="skip-link" href="#main">
          Skip to the page
        </a>
        <Box px={8} pt={10} pb="lg" visibleFrom="md">
          <Brand />
        </Box>
        <AppShell.Section grow className="navigation">
          {SECTIONS.filter(({ needs }) => permissions.includes(needs)).map(({ href, label, Icon }) => (
            <NavLink
              key={href}
              component={Link}
              href={href}
              label={label}
              onClick={menu.close}
              aria-current={`/${path.split('/')[1] ?? ''}` === href ? 'page' : undefined}
              leftSection={<Icon size={17} />}
              rightSection={
                href === '/approvals' && pending.data?.length ? (
                  <Badge color="yellow">
                    {pending.data.length}
                    {pending.hasNextPage && '+'}
                  </Badge>
                ) : undefined
              }
            />
          ))}
        </AppShell.Section>
        <Account />
      </AppShell.Navbar>
      <AppShell.Main id="main" ref={main} tabIndex={-1}>
        {isProblem(pending.failureReason, 'unavailable') && (
          <Alert color="yellow" icon={<WifiOff />} mb="md">
            Warrant cannot be reached. Your work goes on there, and this page will catch up.
          </Alert>
        )}
        <Crashes resetBy={path}>{children}</Crashes>
      </AppShell.Main>
    </AppShell>
  );
}

function Account() {
  const { name, role, tenant_name } = useMe();
  const { toggleColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const isDark = useComputedColorScheme() === 'dark';
  // A fresh page holds nothing of the last person's.
  const signOut = useMutation({ mutationFn: () => client.signOut(), onSuccess: () => location.assign('/') });
  return (
    <>
      <Failure error={signOut.error} />
      <Group gap={2} pl={8} wrap="nowrap">
        <div className="grow">
          <Text size="sm" fw={560} truncate>
            {name}
          </Text>
          <Text size="xs" c="dimmed" truncate>
            {role} · {tenant_name}
          </Text>
        </div>
        <ActionIcon
          variant="subtle"
          color="gray"
          onClick={toggleColorScheme}
          aria-label={isDark ? 'Light theme' : 'Dark theme'}
        >
          {isDark ? <Sun size={16} /> : <Moon size={16} />}
        </ActionIcon>
        <ActionIcon variant="subtle" color="gray" onClick={() => signOut.mutate()} aria-label="Sign out">
          <LogOut size={16} />
        </ActionIcon>
      </Group>
    </>
  );
}
