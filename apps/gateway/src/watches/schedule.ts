import { Problem } from '@warrant/contracts';
import { Cron } from 'croner';

export interface Schedule {
  cron: string;
  timezone: string;
}

const FIVE_FIELDS = /^(?:@[a-z]+|[^\s:]+(?:\s+[^\s:]+){4})$/i;

/** The first time after `after`. Throws a Problem that names the field, if there is none. */
export function nextTime({ cron, timezone }: Schedule, after: Date): Date {
  try {
    new Intl.DateTimeFormat('en', { timeZone: timezone });
  } catch {
    throw new Problem('invalid_input', 'timezone: must be an IANA name, such as Europe/Berlin');
  }
  if (!FIVE_FIELDS.test(cron))
    throw wrongCron('must have five fields (minute, hour, day, month, weekday), as "0 7 * * MON" has');

  let next: Date | null;
  try {
    next = new Cron(cron, { timezone }).nextRun(after);
  } catch (error) {
    throw wrongCron((error as Error).message.replace(/^CronPattern: /, ''));
  }
  if (!next) throw wrongCron('names a day that never comes');
  return next;
}

const wrongCron = (why: string) => new Problem('invalid_input', `cron: ${why}`);
