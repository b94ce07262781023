import { COLOURS } from '../document/colours.js';

const { accent, link, muted, rule, tint } = COLOURS;

export const STYLE = `
html { font: 16px/1.55 'Segoe UI', 'Helvetica Neue', Arial, sans-serif; color: #1b1f24; background: #fff; }
body { max-width: 58rem; margin: 0 auto; padding: 2rem 1.25rem 4rem; overflow-wrap: break-word; }
h1, h2, h3 { color: ${accent}; line-height: 1.25; break-after: avoid; }
h1 { font-size: 1.8rem; margin: 0 0 1rem; }
h2 { font-size: 1.3rem; margin: 2.2rem 0 0.7rem; padding-bottom: 0.3rem; border-bottom: 1px solid ${rule}; }
h3 { font-size: 1.05rem; margin: 1.5rem 0 0.3rem; }
h1 + ul { list-style: none; padding: 0.7rem 1rem; font-size: 0.9rem; background: ${tint}; border-left: 3px solid ${accent}; }
p, ul { margin: 0.55rem 0; }
ul { padding-left: 1.3rem; }
li > ul { margin: 0; border-left: 1px solid ${rule}; }
li, li > p { margin: 0.3rem 0; }
em { color: ${muted}; }
a { color: ${link}; }
a.mark { display: inline-block; font-size: 0.88em; font-weight: normal; text-decoration: none; }
a.mark:hover { text-decoration: underline; }
blockquote { margin: 0.3rem 0 0.3rem 1rem; padding-left: 0.8rem; font-size: 0.92rem; color: ${muted}; border-left: 2px solid ${rule}; }
blockquote p { margin: 0; }
blockquote + p { margin-top: 1.2rem; }
main > p[id] { padding-left: 2.2rem; text-indent: -2.2rem; }
main > p[id] > .mark { display: inline-block; min-width: 1.9rem; text-indent: 0; }
img { display: block; max-width: 100%; max-height: 230mm; margin-top: 1rem; break-after: avoid; }
.small { font-size: 0.85rem; color: ${muted}; }
.table { margin: 0.8rem 0; }
table { width: 100%; table-layout: fixed; border-collapse: collapse; font-size: 0.85rem; line-height: 1.4; }
th, td { padding: 0.4rem 0.5rem; text-align: left; vertical-align: top; border: 1px solid ${rule}; }
th { color: ${accent}; background: ${tint}; }
nav { display: none; }
@media screen {
  p:target { background: #fff3bf; scroll-margin-top: 30vh; }
  .table { overflow-x: auto; }
  table:has(th:nth-child(4)) { min-width: 44rem; }
}
@media screen and (min-width: 78rem) {
  body { padding-left: 16rem; }
  nav { display: block; position: fixed; top: 2rem; bottom: 1rem; width: 13rem; margin-left: -15.5rem; overflow-y: auto; }
  nav a { display: block; padding: 0.2rem 0; font-size: 0.85rem; color: ${muted}; text-decoration: none; }
  nav a:hover { color: ${link}; }
}
@page { margin: 18mm; @bottom-right { content: counter(page) ' / ' counter(pages); font: 8pt sans-serif; } }
@media print {
  html { font-size: 10pt; }
  body { max-width: none; padding: 0; }
  th, td { padding: 0.3rem 0.4rem; }
  tr, blockquote { break-inside: avoid; }
  p:has(+ ul, + blockquote), h3 + p { break-after: avoid; }
}
`;
