import fs from 'node:fs';
import { join } from 'node:path';
import { addDocument, runMission } from '@warrant/testing';
import { strFromU8, unzipSync } from 'fflate';
import { useTerminal } from './cli.fixture.js';
import { GOAL, problemOf, send, tenantWithTrial, useWarrant } from './mission.fixture.js';

const world = useWarrant('servers');
const { folder, launch } = useTerminal();
const OFFICE = 'application/vnd.openxmlformats-officedocument';
const partOf = (name) => (bytes) => strFromU8(unzipSync(bytes)[name]);

describe('exports', () => {
  let client, session_id, report;
  const download = (format) => send(client, 'GET', `/api/sessions/${session_id}/report?format=${format}`);
  beforeAll(async () => {
    client = await tenantWithTrial(world.warrant);
    ({ session_id } = await runMission(client, { goal: GOAL }));
    report = await client.report(session_id);
  });

  it.each([
    ['html', 'text/html; charset=utf-8', strFromU8],
    ['docx', `${OFFICE}.wordprocessingml.document`, partOf('word/document.xml')],
    ['xlsx', `${OFFICE}.spreadsheetml.sheet`, partOf('xl/sharedStrings.xml')],
  ])('sends the signed report and its sentences as %s', async (format, type, read) => {
    const response = await download(format);
    expect(response.headers.get('content-type')).toBe(type);
    expect(response.headers.get('content-disposition')).toBe(
      `attachment; filename="warrant-report-${session_id.slice(0, 8)}.${format}"`,
    );
    const text = read(new Uint8Array(await response.arrayBuffer()));
    expect(text).toContain(report.sign_off.sha256);
    expect(report.claims.length).toBeGreaterThan(0);
    for (const { quote } of report.claims.flatMap(({ citations }) => citations))
      expect(text).toContain(quote);
  });

  it.each(['bib', 'ris'])('sends references as %s that can be uploaded again', async (format) => {
    const bytes = Buffer.from(await client.exportReport(session_id, format));
    const document = await addDocument(await world.warrant.tenant(), `references.${format}`, bytes);
    expect(document).toMatchObject({ records: report.sources.length, warnings: [] });
  });

  it('names the formats when asked for another', async () => {
    expect((await problemOf(download('pdf'))).detail).toMatch(/html.*docx.*xlsx.*bib.*ris/);
  });

  it('writes the format that --out names', async () => {
    const env = { WARRANT_URL: client.connection.url, WARRANT_API_KEY: client.connection.key };
    const { code } = await launch(['run', GOAL, '--yes', '-o', 'report.docx'], { env }).ended;
    expect(code).toBe(0);
    expect(partOf('word/document.xml')(fs.readFileSync(join(folder, 'report.docx')))).toContain(
      'Nobody read this report',
    );
  });
});
