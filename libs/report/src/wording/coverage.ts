import type { Gap, GapReason, Mode, Report, SearchLogEntry, SignOff, ToolStatus } from '@warrant/contracts';
import { freshnessFields } from './freshness.js';
import { count, joinPresent, timeText } from './phrases.js';
import { withToolNames } from './tools.js';

const MODES: Record<Mode, string> = {
  extractive:
    'Extractive digest. No language model was used: each statement is quoted from a source, chosen by keyword, or computed in code, and nothing is inferred.',
  model: 'Written by a language model. Each statement was checked against the sentences that it cites.',
};

const NO_RESULTS: Record<Exclude<ToolStatus, 'ok'>, string> = {
  empty: 'nothing found',
  failed: 'failed',
  not_configured: 'not configured',
  refused: 'refused',
};

const GAP_NAMES: Record<GapReason, string> = {
  nothing_found: 'Nothing found',
  incomplete: 'Incomplete',
  search_empty: 'Empty search',
  search_failed: 'Search failed',
  search_refused: 'Search refused',
  search_incomplete: 'Search incomplete',
  not_configured: 'Not configured',
  step_failed: 'Step failed',
  step_skipped: 'Step skipped',
  reviewer_edit: 'Changed in review',
  divergence: 'Research stopped',
  evidence_omitted: 'Evidence left out',
  source_retracted: 'Retracted source',
  claims_withheld: 'Statements withheld',
  rule_warning: 'Rule warning',
  not_checked: 'Not checked',
  budget_spent: 'Budget spent',
};

const MOST_EMPTY_SEARCHES = 3;

/** Many empty searches are one line, since the search log lists each, and they would bury the other gaps. */
export function gapRows({ gaps }: Pick<Report, 'gaps'>): [name: string, detail: string][] {
  const empty = gaps.filter(({ reason }) => reason === 'search_empty');
  const together: Gap = {
    reason: 'search_empty',
    detail: `${empty.length} searches found nothing. The search log lists them.`,
  };
  const shown =
    empty.length > MOST_EMPTY_SEARCHES ? [together, ...gaps.filter((gap) => !empty.includes(gap))] : gaps;
  return shown.map(({ reason, detail }) => [GAP_NAMES[reason], withToolNames(detail)]);
}

export const searchPlace = ({ tool, within }: SearchLogEntry): string =>
  joinPresent(': ', [withToolNames(tool), within]);

export const NO_GAPS = 'None recorded.';

/** What a reader must know before the first statement. */
export function headerFields(report: Report): [name: string, value: string][] {
  const question: [string, string] = ['Question', report.question];
  const partial: [string, string] = ['Status', 'Partial. The work did not finish; the gaps say why.'];
  return [
    ...freshnessFields(report),
    // A short question is whole in the title.
    ...(report.title.endsWith(report.question) ? [] : [question]),
    ['Data cut-off', timeText(report.data_cutoff)],
    ['Mode', MODES[report.mode]],
    ...(report.status === 'partial' ? [partial] : []),
    ['Sign-off', signOffText(report.sign_off)],
  ];
}

function signOffText(signOff: SignOff | null): string {
  if (!signOff) return 'Draft, not signed.';
  const signer = `${signOff.name} (${signOff.role}), ${timeText(signOff.at)}`;
  const approval = signOff.unattended
    ? `Unattended: approved in advance by ${signer}. Nobody read this report before its release.`
    : `Signed by ${signer}.`;
  return `${approval} SHA-256 ${signOff.sha256}`;
}

export function searchOutcome({ status, kept, total_count, detail }: SearchLogEntry): string {
  const found = total_count === null ? `${count(kept)} kept` : `${count(kept)} of ${count(total_count)}`;
  // How to switch a source on is for an operator, and the report may go to anyone.
  if (status === 'not_configured') return NO_RESULTS[status];
  return joinPresent(': ', [status === 'ok' ? found : NO_RESULTS[status], detail]);
}
