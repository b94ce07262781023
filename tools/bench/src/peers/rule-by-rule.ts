import type { DraftRecord } from '@warrant/contracts';
import { ruleJudgePrompt, RULES } from '@warrant/missions';
import { Model, readModelSettings } from '@warrant/model';
import { outputOf, type State } from './deep-dive.js';

const settings = readModelSettings(process.env);
const model = settings && new Model(settings);

/** The specification's validator: one model call for each of the eight rules, in turn. */
export async function judgeRuleByRule(state: State): Promise<void> {
  const { claims } = (outputOf(state, 'write') as DraftRecord).draft;
  const prompt = ruleJudgePrompt(state.goal, []);
  const text = claims.map((claim) => `- ${claim.text}`).join('\n');
  for (const { id, judged, fix } of RULES) {
    const content = `Rules:\n[${id}] ${judged ?? fix}\n\nQuestion: ${state.goal}\n\nThe text:\n${text}`;
    const answer = await model?.ask({
      ...prompt,
      messages: [...prompt.messages.slice(0, 1), { role: 'user', content }],
      signal: new AbortController().signal,
    });
    if (answer?.value?.verdicts[0]?.verdict !== 'pass') throw new Error(`The draft did not pass ${id}.`);
  }
}
