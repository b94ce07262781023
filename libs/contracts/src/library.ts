import type { Hash } from './session.js';
import type { Span } from './source.js';

export interface DocumentView {
  document_id: string;
  name: string;
  status: 'processing' | 'ready' | 'failed';
  error?: string;
  /** From 0 to 1. */
  progress: number;
  records: number;
  pages: number | null;
  /** Pages with no text layer. */
  unread_pages: number[];
  warnings: string[];
  bytes: number;
  sha256: Hash;
  /** Part of the fictional example library. */
  example: boolean;
  /** A mission has checked or edited it as the tenant's own writing, so only a search that names it reads it. */
  draft: boolean;
  created_at: string;
}

/** A record that matched a search, with its matching passages, best first. */
export interface LibraryHit {
  document_id: string;
  snapshot: Hash;
  /** As last checked, which outranks what the file said. */
  retracted: boolean | null;
  passages: { span: Span; score: number }[];
}

export interface RetractionCheck {
  /** Null when no source that is switched on knows the work. */
  retracted: boolean | null;
  detail?: string;
}

export interface WorkingMemory {
  goal: string;
  hypotheses: string[];
  pending_actions: string[];
  /** The last 20. */
  observations: string[];
}

export interface SemanticContext {
  concepts: string[];
  /** Concepts that one source's title names together. */
  relations: { concepts: [string, string]; source_ids: string[] }[];
  constraints: string[];
  sources: { source_id: string; title: string }[];
  /** From the tenant's released reports. They are leads, never evidence. */
  earlier_findings: { session_id: string; text: string; source_title: string; from_library: boolean }[];
}

export interface Checkpoint {
  seq: number;
  at: string;
  wave: number;
  confidence: number;
}

/** The three memories of one session. */
export interface Recollection {
  working: WorkingMemory;
  semantic: SemanticContext;
  episodic: Checkpoint[];
}
