import { useQuery } from '@tanstack/react-query';
import type { ApprovalDetail, SessionView } from '@warrant/contracts';
import { client, useSettings } from '../api.js';
import { Empty, Loaded } from '../parts/states.js';
import { useMayControl, useMe } from '../shell/me.js';
import { CriticalDecision } from './critical-decision.js';
import { Deciding } from './decision-bar.js';
import { FinalReview } from './final-review.js';
import { PlanApproval } from './plan-approval.js';
import { StepsApproval } from './steps-approval.js';

export default function Approval({
  checkpoint_id,
  session,
}: {
  checkpoint_id: string;
  session: SessionView;
}) {
  const query = useQuery({
    queryKey: ['approval', checkpoint_id],
    queryFn: () => client.approval(checkpoint_id),
  });
  const mayDecide = useMayControl(session);
  const isOwn = useMe().key_id === session.started_by.key_id;
  const maySign = !(useSettings().data?.second_reviewer && isOwn);
  return (
    <Loaded query={query}>
      {(approval) => (
        <Deciding value={{ approval, mayDecide, maySign }}>
          <Request approval={approval} />
        </Deciding>
      )}
    </Loaded>
  );
}

function Request({ approval }: { approval: ApprovalDetail }) {
  if (approval.payload === null)
    return (
      <Empty
        title="The draft waits for someone else"
        hint="Until it is signed, only those who may decide on it can read it. Some drafts need a clinician."
      />
    );
  switch (approval.checkpoint_type) {
    case 'plan_approval':
      return <PlanApproval session_id={approval.session_id} plans={approval.payload} />;
    case 'tool_approval':
    case 'subagent_approval':
      return <StepsApproval steps={approval.payload.steps} />;
    case 'critical_decision':
      return <CriticalDecision session_id={approval.session_id} {...approval.payload} />;
    case 'final_review':
      return <FinalReview session_id={approval.session_id} {...approval.payload} />;
  }
}
