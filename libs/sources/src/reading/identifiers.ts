/** Each gives the one spelling under which a record is merged, or nothing if the text is no such identifier. */

export const normalDoi = (text = '') =>
  /\b10\.\d{4,9}\/\S+$/.exec(text.trim().slice(0, 500).toLowerCase())?.[0];

export const normalPmid = (text = '') => /^(?:pmid:? ?)?0*([1-9]\d{0,9})$/i.exec(text.trim())?.[1];

export const normalPmcid = (text = '') => /^(?:pmc)?(\d{1,10})$/i.exec(text.trim())?.[1]?.replace(/^/, 'PMC');

export const normalNct = (text = '') => /^NCT\d{8}$/.exec(text.trim().toUpperCase())?.[0];

/** An address from outside is only ever shown, as a link, so it must be a web address. */
export function webAddress(text = ''): URL | undefined {
  const url = URL.parse(text);
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}
