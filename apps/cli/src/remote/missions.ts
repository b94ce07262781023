import type { Command } from 'commander';
import type { InputListing } from '@warrant/contracts';
import { facts, listed } from './layout.js';
import { Subject } from './subject.js';

const inputLine = ({ name, type, required, description, options }: InputListing) =>
  `${name} (${options?.join(' | ') ?? type}${required ? '; needed' : ''}): ${description}`;

export function addMissionCommands(program: Command): void {
  const missions = new Subject(program, 'mission', 'missions', {
    summary: 'See the kinds of research that Warrant does.',
    examples: ['mission list', 'mission view critique'],
  });

  missions.addList(
    { summary: 'List the missions.', examples: ['mission list'] },
    (client) => client.missions(),
    { id: ({ id }) => id, purpose: ({ purpose }) => purpose },
  );

  missions.add(
    'view <id>',
    {
      summary: "Show a mission's inputs and the outline of its report.",
      examples: ['mission view critique'],
    },
    async ({ client, id, refuse }) => {
      const { items } = await (await client()).missions();
      const data =
        items.find((mission) => mission.id === id) ??
        refuse(`there is no mission ${id}. \`warrant mission list\` names them.`);
      const text =
        facts({ Mission: data.name, Purpose: data.purpose, Example: data.example }) +
        listed('Inputs', data.inputs.map(inputLine)) +
        listed('Outline', data.outline);
      return { data, text };
    },
  );
}
