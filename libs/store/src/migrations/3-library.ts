import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine, lookup, openToLookups } from './tenancy.js';

/** Written by the memory service. */
export class Library1798761600003 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table documents (
        tenant_id uuid not null,
        document_id uuid primary key,
        name text not null,
        sha256 text not null,
        bytes integer not null,
        parts text[] not null,
        example boolean not null,
        draft boolean not null default false,
        status text not null default 'processing',
        error text,
        progress real not null default 0,
        records integer not null default 0,
        passages integer not null default 0,
        terms integer not null default 0,
        pages integer,
        unread_pages integer[] not null default '{}',
        warnings text[] not null default '{}',
        tables text,
        embedded_with text,
        -- When it was last sent, from which its retention runs.
        uploaded_at timestamptz not null default now(),
        created_at timestamptz(3) not null default now()
      );
      create unique index on documents (tenant_id, sha256) where status <> 'deleted';
      create index on documents (tenant_id, created_at, document_id);
      create index on documents (status) where status in ('processing', 'deleted');
      ${confine('documents')}
      ${openToLookups('documents')}
      ${lookup(
        'unfinished_documents()',
        'tenant_id uuid, document_id uuid',
        `select tenant_id, document_id from documents where status in ('processing', 'deleted')`,
      )}
      ${lookup(
        'documents_to_embed(model text)',
        'tenant_id uuid, document_id uuid',
        `select tenant_id, document_id from documents
         where status = 'ready' and embedded_with is distinct from model order by random() limit 100`,
      )}

      create table records (
        tenant_id uuid not null,
        document_id uuid not null,
        number integer not null,
        snapshot text collate "C" not null,
        retracted boolean,
        primary key (document_id, number)
      );
      create index on records (snapshot);
      ${confine('records')}

      create table passages (
        tenant_id uuid not null,
        document_id uuid not null,
        number integer not null,
        record integer not null,
        span_start integer not null,
        span_end integer not null,
        embedded_with text,
        embedding real[],
        primary key (document_id, number)
      );
      ${confine('passages')}

      -- One row holds every occurrence of a term in a run of a document's passages.
      create table postings (
        tenant_id uuid not null,
        document_id uuid not null,
        segment integer not null,
        term text collate "C" not null,
        entries bytea not null,
        primary key (tenant_id, term, document_id, segment)
      );
      alter table postings alter entries set storage external;
      create index on postings (document_id);
      ${confine('postings')}

      do $$ begin
        create extension if not exists vector;
      exception when others then null; -- Without pgvector, the memory service compares vectors itself.
      end $$;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop function unfinished_documents, documents_to_embed;
      drop table postings, passages, records, documents
    `);
  }
}
