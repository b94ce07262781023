import { StatedClaim, type Block, type Cell } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { z } from 'zod';
import { asInference, cell, idsOf, inWords, label, nameIn, remark } from '../../cells.js';
import { definePart, type Compiled, type Material } from '../../material.js';
import { defineMission, sideBySide } from '../../mission.js';
import { compiled, harms, JUDGED, unless, WHAT_WAS_FOUND, written } from '../../sections.js';
import { ratingCell, table } from '../../worker.js';
import { dataExtractor } from '../../workers/data-extractor.js';
import { gapDetector } from '../../workers/gap-detector.js';
import { riskFlagger } from '../../workers/risk-flagger.js';
import { schedule } from './schedule.js';

const MOST_TASKS = 20;
const MOST_DRAWN = 100;

const Owner = z.enum([
  'project_lead',
  'clinical',
  'pharmacy',
  'nursing',
  'regulatory',
  'safety',
  'data_and_statistics',
  'quality',
  'operations',
  'commercial',
]);

const work = definePart({
  id: 'tasks',
  instructions: `six to ${MOST_TASKS} tasks that carry the aim out, numbered from 1 in your order. Do not schedule them or add up weeks: code does.
  - task: an inference that says what is to be done and why, citing the evidence that calls for it. Give no date or duration in it unless a source does.
  - name: two to five words for it, copied exactly from that claim.
  - owner: the function that should lead it.
  - after: the numbers of the tasks that must end before it can start, and no others, so that what can run side by side does.
  - weeks: how long it takes: what a source says, or else your own estimate, which the report will mark as one.`,
  reply: z.array(
    z.object({
      task: StatedClaim,
      name: z.string(),
      owner: Owner,
      after: z.array(z.int()),
      weeks: z.int().min(1).max(520),
    }),
  ),
});

/** A task whose wording fell is left out, and what waited for it waits for what it waited for. */
function planOf(material: Material) {
  const offered = (material.written(work) ?? []).map((one) => ({ ...one, task: asInference(one.task) }));
  const stands = offered.map(({ task }) => material.standing(task) !== undefined);
  const timed = schedule(
    offered.map(({ weeks, after }, index) => ({
      weeks: stands[index] ? weeks : 0,
      after: after.map((number) => number - 1),
    })),
  );
  const standingBefore = (index: number): number[] => [
    ...new Set(
      timed.tasks[index]?.after.flatMap((before) => (stands[before] ? before : standingBefore(before))),
    ),
  ];
  const kept = offered
    .flatMap((one, index) =>
      stands[index] && timed.tasks[index] ? { ...one, ...timed.tasks[index], index } : [],
    )
    .sort((one, other) => one.start - other.start);
  const numberOf = (index: number) => kept.findIndex((one) => one.index === index) + 1;
  const tasks = kept.map((one, place) => ({
    ...one,
    number: place + 1,
    name: nameIn(one.name, [one.task], material) ?? `Task ${place + 1}`,
    after: standingBefore(one.index)
      .map(numberOf)
      .sort((first, second) => first - second),
  }));
  return {
    ...timed,
    tasks,
    path: timed.criticalPath.flatMap((index) => tasks[numberOf(index) - 1] ?? []),
    lost: offered.length - kept.length,
  };
}

function summary(material: Material): Compiled {
  const { tasks, weeks, path, lost } = planOf(material);
  if (tasks.length === 0) return { blocks: [] };
  const slack = tasks.filter((task) => task.slack > 0).length;
  return {
    blocks: [
      `On a model's estimates, the ${counted(tasks.length, 'task')} take ${counted(weeks, 'week')}${lost > 0 ? ', or longer with the work that was withheld' : ''}. ${slack > 0 ? `${slack} of them can slip without delaying the end.` : 'None can slip without delaying the end.'}`,
      `The critical path: ${path.map(({ number, name }) => `${name} (${number})`).join(' → ')}.`,
    ].map(remark),
  };
}

function tasksTable(material: Material): Compiled {
  const rows = planOf(material).tasks.map(({ number, task, owner, after, weeks, start, slack }): Cell[] => [
    ...[
      label(number),
      cell([task], material),
      ratingCell(owner, task, material),
      label(inWords(after.map(String)) || 'Nothing'),
    ],
    ...[weeks, start + 1, slack === 0 ? 'critical' : slack].map((value) =>
      ratingCell(String(value), task, material),
    ),
  ]);
  const note =
    "Owners, dependencies and durations are a model's estimates, for the people who will do the work to confirm. Code computes the start and the slack from them, in weeks, as if there were always hands enough.";
  return {
    blocks: table(['No.', 'Task', 'Owner', 'After', 'Weeks', 'Starts in week', 'Slack'], rows),
    note: rows.length > 0 ? note : undefined,
  };
}

function chart(material: Material): Compiled {
  const { tasks } = planOf(material);
  const gantt: Block = {
    type: 'chart',
    input: {
      ...{ chart: 'gantt', title: "The schedule, on a model's estimates", unit: 'Weeks' },
      tasks: tasks.map(({ number, name, start, weeks, slack }) => ({
        label: `${number}. ${name}`,
        start,
        end: start + weeks,
        slack,
      })),
    },
    claim_ids: idsOf(
      tasks.map(({ task }) => task),
      material,
    ),
  };
  return { blocks: tasks.length > 1 && tasks.length <= MOST_DRAWN ? [gantt] : [] };
}

export const implementationPlan = defineMission({
  id: 'implementation_plan',
  family: 'solve',
  name: 'Implementation plan',
  purpose: 'The tasks that carry a decision out, what each waits for, and the critical path.',
  example: 'Plan the roll-out of kidney-function monitoring for patients on metformin across our clinics.',
  specialist: 'regulatory_affairs',
  searchStrategy:
    'Find what must be done and in what order: what the label or regulator demands, how others carried it out, and what held them up.',
  angles: ['implementation', 'barriers'],
  tools: ['rag_search', 'pubmed_search', 'fda_database', 'web_search'],
  workers: sideBySide(dataExtractor, riskFlagger, gapDetector),
  parts: [work],
  outline: [
    compiled('bottom_line', 'Bottom line', summary, { ...JUDGED, extract: { kind: 'lead' } }),
    compiled('tasks', 'Tasks and dependencies', tasksTable, JUDGED),
    compiled('schedule', 'Schedule', chart),
    written(
      'obstacles',
      'What could hold it up',
      'Up to four claims on what delayed or defeated such work elsewhere, or on what must be known first.',
      {
        extract: {
          kind: 'cues',
          cues: ['barrier', 'delay', 'adherence', 'compliance', 'must', 'require', 'before', 'prior to'],
        },
      },
    ),
    WHAT_WAS_FOUND,
    harms('three'),
  ],
  check(finished) {
    const { lost, hadCircle, tasks } = planOf(finished);
    return [
      ...unless(finished, ['tasks'], 'No task passed its checks.'),
      ...(lost > 0 && tasks.length > 0
        ? [`${counted(lost, 'task was', 'tasks were')} withheld or struck, so the schedule may be too short.`]
        : []),
      ...(hadCircle
        ? ['Some tasks were made to wait on one another in a circle. A link was cut, so check their order.']
        : []),
    ];
  },
});
