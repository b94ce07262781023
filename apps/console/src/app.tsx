import { Button } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { isProblem } from '@warrant/client';
import { Link, Route, Switch, useRoute } from 'wouter';
import { client } from './api.js';
import { lazy } from './parts/lazy.js';
import { Empty, Loaded } from './parts/states.js';
import { SignedIn } from './shell/me.js';
import { Shell } from './shell/shell.js';
import { SignIn } from './shell/sign-in.js';

const Start = lazy(() => import('./start/start-page.js'));
const Sessions = lazy(() => import('./sessions/sessions-page.js'));
const Session = lazy(() => import('./sessions/session-page.js'));
const Inbox = lazy(() => import('./approvals/inbox-page.js'));
const Library = lazy(() => import('./library/library-page.js'));
const Chat = lazy(() => import('./chat/chat-page.js'));
const Watches = lazy(() => import('./watches/watches-page.js'));
const Watch = lazy(() => import('./watches/watch-page.js'));
const Admin = lazy(() => import('./admin/admin-page.js'));

const whoAmI = () =>
  client.me().catch((error: unknown) => {
    if (isProblem(error, 'unauthenticated')) return null;
    throw error;
  });

/** Someone who is not signed in is asked in place, so that the link they came by still opens. */
export function App() {
  const [signingIn] = useRoute('/sign-in');
  const me = useQuery({ queryKey: ['me'], queryFn: whoAmI, enabled: !signingIn });
  if (signingIn || me.data === null) return <SignIn />;
  return (
    <Loaded query={me}>
      {(person) => (
        <SignedIn value={person}>
          <Shell>
            <Pages />
          </Shell>
        </SignedIn>
      )}
    </Loaded>
  );
}

const Pages = () => (
  <Switch>
    <Route path="/" component={Start} />
    <Route path="/sessions" component={Sessions} />
    <Route path="/sessions/:id/:tab?">
      {({ id, tab }) => <Session key={id} session_id={id} tab={tab} />}
    </Route>
    <Route path="/approvals" component={Inbox} />
    <Route path="/library" component={Library} />
    <Route path="/chat/:id?">{({ id }) => <Chat key={id} conversation_id={id} />}</Route>
    <Route path="/watches" component={Watches} />
    <Route path="/watches/:id">{({ id }) => <Watch watch_id={id} />}</Route>
    <Route path="/admin/:tab?">{({ tab }) => <Admin tab={tab} />}</Route>
    <Route>
      <Empty title="There is no such page">
        <Button component={Link} href="/" variant="default">
          Go to the start
        </Button>
      </Empty>
    </Route>
  </Switch>
);
