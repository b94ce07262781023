import './plan-graph.css';
import { Text } from '@mantine/core';
import { Circle, CircleCheck, CircleMinus, CircleX, LoaderCircle } from 'lucide-react';
import { useMemo } from 'react';
import { counted, dotted, nameOf } from '../parts/words.js';
import { dependenciesOf, layOut, NODE, type Dependencies } from './plan-layout.js';
import type { Progress } from './progress.js';
import { stepName } from './step-name.js';

const ICONS = {
  waiting: Circle,
  running: LoaderCircle,
  done: CircleCheck,
  failed: CircleX,
  skipped: CircleMinus,
};

/** Below this scale its words are too small, so it scrolls instead. */
const SMALLEST = 0.8;

export default function PlanGraph({ steps }: Pick<Progress, 'steps'>) {
  const all = [...steps.values()];
  // Laid out again only when its shape changes, not as it fills in.
  const shape = JSON.stringify(dependenciesOf(all));
  const { width, height, nodes, paths } = useMemo(() => layOut(JSON.parse(shape) as Dependencies), [shape]);
  if (nodes.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        There is no plan yet.
      </Text>
    );
  }
  return (
    <div className="plan-graph" role="group" aria-label="The plan's steps" tabIndex={0} ref={centre}>
      <svg viewBox={`0 0 ${width} ${height}`} style={{ maxWidth: width, minWidth: width * SMALLEST }}>
        {paths.map((path) => (
          <path key={path} className="edge" d={path} />
        ))}
        {nodes.map(({ id, x, y }) => {
          const step = steps.get(id);
          if (!step) return null;
          const [Icon, calls] = [ICONS[step.state], all.filter(({ caller }) => caller === id).length];
          return (
            <foreignObject key={id} x={x} y={y} {...NODE}>
              <div className="step" data-state={step.state} title={step.query ?? stepName(step)}>
                <Icon size={16} />
                <div className="grow">
                  <b>{stepName(step)}</b>
                  <span>
                    {dotted(
                      step.state === 'running'
                        ? `Running${step.phase ? `: ${nameOf(step.phase).toLowerCase()}` : ''}`
                        : (step.result ?? 'Waiting'),
                      calls > 0 && counted(calls, 'call'),
                    )}
                  </span>
                </div>
              </div>
            </foreignObject>
          );
        })}
      </svg>
    </div>
  );
}

function centre(scroller: HTMLDivElement | null): void {
  scroller?.scrollTo((scroller.scrollWidth - scroller.clientWidth) / 2, 0);
}
