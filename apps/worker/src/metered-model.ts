import { Problem } from '@warrant/contracts';
import { Model, type Answer, type ModelSettings, type Question, type Usage } from '@warrant/model';
import { SpanKind, traced, type Metrics, type Span } from '@warrant/platform';
import { costOf } from './model-call.js';

/** A model whose every call is counted, and is a span of its task's trace. */
export class MeteredModel extends Model {
  constructor(
    settings: ModelSettings,
    private readonly metrics: Metrics,
  ) {
    super(settings);
    metrics.count('model_calls_waiting', 'Calls that a rate limit is holding back', () => this.waiting);
  }

  override ask<Reply>(question: Question<Reply>): Promise<Answer<Reply>> {
    const model = this.settings.models[question.tier];
    const attributes = { 'gen_ai.operation.name': 'chat', 'gen_ai.request.model': model };
    return traced(`chat ${model}`, { kind: SpanKind.CLIENT, attributes }, async (span) => {
      const stopClock = this.metrics.modelSeconds.startTimer({ model });
      try {
        const answer = await super.ask(question);
        stopClock({ outcome: 'ok' });
        this.charge(question, answer.usage, span);
        return answer;
      } catch (error) {
        const { code, facts } = Problem.masking(error);
        const flaw = code === 'model_reply_unusable' ? 'unusable' : 'failed';
        stopClock({ outcome: question.signal.aborted || facts.over_budget ? 'stopped' : flaw });
        if (facts.usage) this.charge(question, facts.usage as Usage, span);
        throw error;
      }
    });
  }

  private charge({ tier }: Question<unknown>, usage: Usage, span: Span): void {
    const { modelTokens, modelCost } = this.metrics;
    const model = this.settings.models[tier];
    modelTokens.inc({ model, kind: 'prompt' }, usage.prompt_tokens);
    modelTokens.inc({ model, kind: 'completion' }, usage.completion_tokens);
    modelCost.inc({ model }, costOf(usage, this.settings.prices[tier]));
    span.setAttribute('gen_ai.usage.input_tokens', usage.prompt_tokens);
    span.setAttribute('gen_ai.usage.output_tokens', usage.completion_tokens);
  }
}
