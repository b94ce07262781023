import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { anchorsIn, linksIn, ROOT } from './pages.fixture.js';

const docs = fs
  .readdirSync(join(ROOT, 'docs'))
  .flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));

it('has a link in the README to every page', () => {
  expect(docs.filter((page) => !linksIn('README.md').includes(page))).toEqual([]);
});

it.each(['README.md', 'CONTRIBUTING.md', 'SECURITY.md', ...docs])('has no broken link in %s', (page) => {
  const broken = linksIn(page).filter((link) => {
    if (URL.canParse(link)) return false;
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !fs.existsSync(join(ROOT, target)) || (anchor && !anchorsIn(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});
