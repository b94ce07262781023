export interface Task {
  weeks: number;
  /** The indexes of the tasks that must end first. */
  after: number[];
}

export interface Scheduled extends Task {
  /** In weeks from the outset. */
  start: number;
  /** How long it can slip without delaying the end. */
  slack: number;
}

export interface Schedule {
  tasks: Scheduled[];
  weeks: number;
  /** One longest chain, in order. */
  criticalPath: number[];
  /** Some tasks waited on one another in a circle, and a link was cut. */
  hadCircle: boolean;
}

/** The critical path method. */
export function schedule(given: Task[]): Schedule {
  const tasks = given.map(({ weeks }): Scheduled => ({ weeks, after: [], start: 0, slack: 0 }));
  const endOf = (index: number) => (tasks[index]?.start ?? 0) + (tasks[index]?.weeks ?? 0);
  const order: number[] = [];
  const open = new Set<number>();
  let hadCircle = false;

  const place = (task: Scheduled, index: number): void => {
    if (order.includes(index)) return;
    open.add(index);
    for (const before of new Set(given[index]?.after)) {
      const earlier = tasks[before];
      if (!earlier || before === index) continue;
      if (open.has(before)) {
        hadCircle = true;
        continue;
      }
      place(earlier, before);
      task.after.push(before);
    }
    task.start = Math.max(0, ...task.after.map(endOf));
    open.delete(index);
    order.push(index);
  };
  tasks.forEach(place);

  const weeks = Math.max(0, ...order.map(endOf));
  for (const index of order.toReversed()) {
    const latest = tasks.flatMap(({ after, start, slack }) => (after.includes(index) ? start + slack : []));
    const task = tasks[index];
    if (task) task.slack = Math.min(weeks, ...latest) - endOf(index);
  }

  const chainTo = (candidates: number[], end: number): number[] => {
    const last = candidates.find((index) => endOf(index) === end);
    const task = tasks[last ?? -1];
    return last === undefined || !task ? [] : [...chainTo(task.after, task.start), last];
  };
  return { tasks, weeks, criticalPath: chainTo(order, weeks), hadCircle };
}
