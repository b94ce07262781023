import { productsIn, queriesIn, reactionIn } from './subjects.js';

it.each([
  ['How has the number of papers on gene editing changed since 2010?', ['gene editing']],
  ['Forecast PubMed publications on type 2 diabetes for the next 5 years', ['type 2 diabetes']],
  ['Is research on metformin and warfarin in dementia growing?', ['metformin dementia', 'warfarin dementia']],
  ['Forecast the number of papers', []],
])('counts the papers that "%s" is about', (goal, queries) => {
  expect(queriesIn(goal)).toEqual(queries);
});

it.each([
  ['Any spikes in reports of acute pancreatitis with semaglutide?', 'semaglutide', 'acute pancreatitis'],
  ['Trend in FAERS pancreatitis reports for semaglutide', 'semaglutide', 'pancreatitis'],
  ['Unusual months in adverse event reports for warfarin', 'warfarin', undefined],
  ['Monitor FAERS reports on Zorvex', 'Zorvex', undefined],
])('counts the reports that "%s" is about', (goal, product, reaction) => {
  expect([productsIn(goal), reactionIn(goal)]).toEqual([[product], reaction]);
});
