import { Problem } from '@warrant/contracts';
import { counted, drugNames } from '@warrant/evidence';
import { groups, overview, passedOver, register } from '../alerts/sections.js';
import { alertList, alertRater, ranked, uploadOf } from '../alerts/triage.js';
import { defineMission, sideBySide } from '../mission.js';
import { compiled } from '../sections.js';

const MOST_ALERTS = 500;
const MOST_DRUGS = 5;

export const alertTriage = defineMission({
  id: 'alert_triage',
  family: 'watch',
  name: 'Alert triage',
  purpose:
    "Alerts grouped and ranked, with none lost: your own list, or the sources' recalls, warnings and retractions.",
  example: 'Which recalls, warnings and retractions about valsartan need attention first?',
  specialist: 'drug_safety',
  inputs: [alertList],
  vet(given) {
    const count = uploadOf(given)?.alerts.length;
    if (count === 0)
      throw new Problem('invalid_input', 'inputs.alerts: the file has no row, item or paragraph');
    if (count && count > MOST_ALERTS)
      throw new Problem(
        'invalid_input',
        `inputs.alerts: the file has ${count} alerts, and ${MOST_ALERTS} is the most`,
      );
  },
  searchStrategy:
    "Look for what calls for action: recalls, the label's warnings, EU suspensions, stopped trials and retracted papers, for each product that the question names.",
  angles: ['safety warning', 'retraction'],
  tools: ['rag_search', 'pubmed_search', 'clinical_trial_search', 'fda_database', 'ema_database'],
  calls: (given) =>
    drugNames(given.goal)
      .slice(0, MOST_DRUGS)
      .flatMap((drug) => [
        { tool: 'fda_database', query: `labels: ${drug}`, purpose: "The label's warnings" },
        ...(given.input(alertList)
          ? []
          : [
              { tool: 'fda_database', query: `recalls: ${drug}`, purpose: 'Recalls' },
              {
                tool: 'pubmed_search',
                input: { query: drug, article_types: ['Retracted Publication'] },
                purpose: 'Retracted papers',
              },
            ]),
      ]),
  workers: sideBySide(alertRater),
  outline: [
    compiled('bottom_line', 'Bottom line', overview),
    compiled('groups', 'Groups', groups),
    compiled('register', 'Every alert, ranked', register),
    compiled('passed_over', 'Not taken for alerts', passedOver),
  ],

  check(finished) {
    const alerts = ranked(finished);
    const listed = finished
      .blocksOf('register')
      .flatMap((block) => (block.type === 'table' ? block.rows : []));
    const unrated = finished.mode === 'model' ? alerts.filter(({ verdict }) => !verdict) : [];
    return [
      ...(listed.length < alerts.length
        ? [`${counted(alerts.length - listed.length, 'alert')} went unlisted.`]
        : []),
      ...(unrated.length > 0 ? [`The model gave no rating for ${counted(unrated.length, 'alert')}.`] : []),
    ];
  },
});
