import { Graph, layout } from '@dagrejs/dagre';
import type { StepDefinition } from '@warrant/contracts';

export const NODE = { width: 186, height: 50 };

export type Dependencies = [step_id: string, needs: string[]][];

const PREPARATION = ['route', 'plan', 'check_text'];

/** A tool call that a model asks for is counted on that model's step, which keeps the graph the size of the plan. */
export function dependenciesOf(steps: StepDefinition[]): Dependencies {
  const shown = steps.filter(({ job, caller }) => !caller && !PREPARATION.includes(job.kind));
  const ancestors = new Map<string, Set<string>>();
  let previous: StepDefinition[] = [];
  return shown.map((step) => {
    const stated = step.needs.filter((id) => ancestors.has(id));
    // A check is added once there is something to check, and so names no need.
    const needs = stated.length > 0 || step.job.kind === 'tool' ? stated : impliedNeeds(step, previous);
    const further = new Set(needs.flatMap((id) => [...(ancestors.get(id) ?? [])]));
    ancestors.set(step.step_id, new Set([...needs, ...further]));
    previous = [...previous, step];
    return [step.step_id, needs.filter((id) => !further.has(id))];
  });
}

function impliedNeeds({ job }: StepDefinition, earlier: StepDefinition[]): string[] {
  const draft = earlier.slice(
    Math.max(
      0,
      earlier.findLastIndex((step) => step.job.kind === 'write'),
    ),
  );
  if (job.kind === 'assemble') return draft.map(({ step_id }) => step_id);
  return ['judge_claims', 'check_rules'].includes(job.kind)
    ? draft.slice(0, 1).map(({ step_id }) => step_id)
    : [];
}

export function layOut(dependencies: Dependencies) {
  const graph = new Graph().setGraph({ nodesep: 8, ranksep: 34, marginx: 2, marginy: 2 });
  for (const [id, needs] of dependencies) {
    graph.setNode(id, { ...NODE });
    for (const need of needs) graph.setEdge(need, id, {});
  }
  layout(graph);
  const centre = (id: string) => graph.node(id) as { x: number; y: number };
  return {
    ...(graph.graph() as { width: number; height: number }),
    nodes: dependencies.map(([id]) => ({
      id,
      x: centre(id).x - NODE.width / 2,
      y: centre(id).y - NODE.height / 2,
    })),
    paths: graph.edges().map(({ v, w }) => {
      const [from, to] = [centre(v), centre(w)];
      const [top, bottom] = [from.y + NODE.height / 2, to.y - NODE.height / 2];
      return `M${from.x} ${top}C${from.x} ${bottom} ${to.x} ${top} ${to.x} ${bottom}`;
    }),
  };
}
