const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** As much of YYYY-MM-DD as a year-first date such as "2019 Aug 8" or "2019/08//" gives. */
export function isoDate(date = ''): string | undefined {
  const [, year, month = '', day = ''] =
    /^(\d{4})\b(?:[ /-](\d{1,2}\b|[a-z]{3,9})(?:[ /-](\d{1,2})\b)?)?/i.exec(date) ?? [];
  const monthNumber = Number(month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
  if (!year || monthNumber < 1 || monthNumber > 12) return year;
  const parts = Number(day) >= 1 && Number(day) <= 31 ? [monthNumber, day] : [monthNumber];
  return [year, ...parts.map((part) => String(part).padStart(2, '0'))].join('-');
}
