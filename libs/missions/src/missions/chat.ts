import { CHAT_MISSION } from '@warrant/contracts';
import type { Mission } from '../mission.js';

/** One turn of a conversation. Its writer has no workers, and finds its own evidence with tools. */
export const chat: Mission = {
  id: CHAT_MISSION,
  family: 'understand',
  name: 'Chat',
  purpose: 'A short, cited answer to one message.',
  example: 'What does the label say about kidney function?',
  specialist: 'clinical_evidence',
  inputs: [],
  searchStrategy: '',
  angles: [],
  tools: [
    'rag_search',
    'pubmed_search',
    'clinical_trial_search',
    'fda_database',
    'ema_database',
    'patent_search',
    'web_search',
    'news_search',
    'calculator',
    'statistical_analysis',
  ],
  workers: [],
  outline: [
    {
      id: 'answer',
      heading: 'Answer',
      author: {
        by: 'writer',
        form: 'paragraph',
        instructions: 'One to six claims, the direct answer first.',
      },
      extract: { kind: 'lead' },
      whenEmpty:
        'I found nothing that I could cite in answer to this. Ask about your documents or the literature.',
    },
  ],
  check: () => [],
};

export const chatSpecialist = chat.specialist;
