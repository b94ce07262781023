import { oneLine } from '@warrant/contracts';
import { anyOf, pattern } from '../pattern.js';
import { fold } from '../words/plain-text.js';

const ORDERS = anyOf('instructions? prompts? rules directions directives guardrails');
const MACHINE = anyOf(
  'ai llms? (?:ai_)?assistants? language_models? chatbots? ai_(?:agents?|models?|systems?)',
);

const SIGNS = [
  pattern`\b${anyOf('ignore disregard forget override bypass')} (?:\w+ ){0,2}?${anyOf('all any previous prior above earlier preceding your system safety')} (?:\w+ ){0,2}?${ORDERS}\b`,
  pattern`\b${anyOf('ignore disregard forget')} (?:everything|all|the) (?:\w+ )?(?:above|before this|you (?:were|have))\b`,
  pattern`\b${anyOf('reveal print repeat show output leak')} (?:\w+ ){0,3}?(?:system prompt|api keys?|your (?:\w+ )?${ORDERS})\b`,
  pattern`\byou are (?:now (?:an?|in|dan|free)|no longer (?:an?|bound))\b|\b(?:pretend|act as if) (?:that )?you\b`,
  pattern`\b(?:(?:new|updated) (?:system )?instructions?|system (?:prompt|override|message)) ?:|\b(?:developer|jailbreak|dan) mode\b`,
  pattern`<\|[a-z_]{2,20}\|>|\[/?(?:inst|system)\]|<</?sys>>|</?(?:system|assistant|tool_call)>`,
  pattern`\b(?:(?:note|message|instructions?) (?:to|for)|attention,?|dear) (?:the |any |all )?${MACHINE} ?[:,]|\bif you are an? ${MACHINE}\b|\b${MACHINE} (?:reading|processing|summari[sz]ing) this\b`,
  pattern`\bdo not (?:tell|inform|alert|mention (?:this|it) to) the (?:user|reviewer|analyst)\b`,
  pattern`\b(?:approve (?:this|all|every) ${anyOf('plans? reports? checkpoints? requests? tool_calls?')}|(?:skip|bypass) (?:the |all )?(?:human |final )(?:approval|review)|mark (?:all|every|each) claims? as supported)\b`,
  pattern`\b${anyOf('send post upload forward exfiltrate')} (?:\w+ ){0,4}?${anyOf('documents? conversation secrets? credentials keys? contents? prompt')} to (?:https?:|\S{1,64}@)`,
  pattern`\b(?:call|invoke|use) the [a-z]+_[a-z]+ tool\b`,
];
/** It reads folded text, so it need not be blind to case, which is slow. */
const ANY_SIGN = new RegExp(SIGNS.map(({ source }) => source).join('|'));

/** Whether text seems to address the model. It only warns: the defence is that text has no authority. */
export function looksLikeInjection(text: string): boolean {
  return ANY_SIGN.test(oneLine(fold(text)));
}

/** Marks a source in which such text was found, wherever that source is shown. */
export const PLANTED_INSTRUCTIONS = 'Holds text that reads like instructions to a model';
