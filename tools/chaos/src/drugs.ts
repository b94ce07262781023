const letters = (number: number, length: number) =>
  number
    .toString(10)
    .padStart(length, '0')
    .replace(/\d/g, (digit) => 'bcdfgklmnp'.charAt(Number(digit)));

const DRUG = /zor([a-z])a[a-z]{5}tide/gi;

/** Each session asks about a drug of its own, whose name says whose it is wherever it turns up. */
export const drugOf = (tenant: number, session: number): string =>
  `zor${letters(tenant, 1)}a${letters(session, 5)}tide`;

export const drugIn = (text: string): string => text.match(DRUG)?.[0].toLowerCase() ?? '';

export const tenantMarksIn = (text: string): Set<string> =>
  new Set([...text.matchAll(DRUG)].map(([, mark = '']) => mark.toLowerCase()));

export const goalFor = (drug: string): string => `Is ${drug} safe and effective for gout?`;

export const trialOf = (drug: string): string =>
  `In a trial in 612 adults, ${drug} reduced gout flares by 41%. Nausea occurred in 9% of adults with gout on ${drug}. The authors found ${drug} safe and effective for gout.`;
