import type { Command } from 'commander';

export interface Help {
  summary: string;
  /** Each without the leading `warrant`. */
  examples: string[];
  notes?: string;
}

/** `usage` is a name and its arguments, such as `view <id>`. */
export function addCommand(parent: Command, usage: string, { summary, examples, notes }: Help): Command {
  const lines = ['', 'Examples:', ...examples.map((example) => `  warrant ${example}`)];
  return parent
    .command(usage)
    .description(summary)
    .addHelpText('after', [...lines, ...(notes ? ['', notes] : [])].join('\n'));
}
