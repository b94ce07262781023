export type MissionFamily =
  'understand' | 'evaluate' | 'decide' | 'investigate' | 'watch' | 'solve' | 'prepare' | 'integrate';

/** Something that a mission takes besides its goal, under `inputs` in the request that starts it. */
export interface InputListing {
  name: string;
  description: string;
  /** It must be given, or be plain from the goal and the attached documents. */
  required: boolean;
  /**
   * `document` and `session` are ids, and `documents` a list of them. `list` is a list of strings, and `weights`
   * maps names to numbers. `choice` is one of `options`, and `choices` a list of them.
   */
  type: 'document' | 'documents' | 'session' | 'text' | 'number' | 'list' | 'weights' | 'choice' | 'choices';
  options?: string[];
}

export interface MissionListing {
  id: string;
  family: MissionFamily;
  name: string;
  purpose: string;
  example: string;
  specialist: string;
  inputs: InputListing[];
  tools: string[];
  workers: string[];
  /** The headings of its report. */
  outline: string[];
}
