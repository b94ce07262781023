import type { MigrationInterface, QueryRunner } from 'typeorm';
import { CREATE_APP_ROLE, confine, grant, lookup, openToLookups } from './tenancy.js';

/** Written by the gateway; `blobs` and `blob_holds` by every service. */
export class Identity1798761600001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ${CREATE_APP_ROLE}
      ${grant('select', 'migrations')}

      create table installation (name text primary key, value text not null);
      ${grant('select, insert', 'installation')}

      create table tenants (
        tenant_id uuid primary key,
        name text not null,
        requests_per_minute integer not null,
        concurrent_sessions integer not null,
        quotas jsonb not null default '{}',
        settings jsonb not null default '{}',
        created_at timestamptz not null default now(),
        tidy_at timestamptz not null default now() + interval '6 hours',
        erased_at timestamptz
      );
      create index on tenants (tidy_at);
      ${confine('tenants')}

      -- A row has the hash of a key, or the subject of a person whom the identity provider vouches for.
      create table api_keys (
        key_id uuid primary key,
        tenant_id uuid not null references tenants,
        hash text unique,
        subject text,
        name text not null,
        role text not null,
        created_at timestamptz(3) not null default now(),
        expires_at timestamptz(3),
        revoked_at timestamptz,
        last_revoked_at timestamptz,
        unique (tenant_id, subject)
      );
      create index on api_keys (tenant_id, created_at, key_id);
      ${confine('api_keys')}
      ${openToLookups('api_keys')}
      ${lookup(
        'find_key(key_hash text)',
        'tenant_id uuid, key_id uuid',
        'select tenant_id, key_id from api_keys where hash = key_hash and revoked_at is null',
      )}

      create table sign_ins (
        tenant_id uuid not null,
        hash text primary key,
        kind text not null,
        key_id uuid not null,
        role text not null,
        expires_at timestamptz(3) not null
      );
      create index on sign_ins (tenant_id, expires_at);
      ${confine('sign_ins')}

      create table agents (
        tenant_id uuid not null references tenants,
        id text not null,
        specialist json not null,
        primary key (tenant_id, id)
      );
      ${confine('agents')}

      create table blobs (
        tenant_id uuid not null,
        hash text collate "C" not null,
        deflated bytea not null,
        mentions text[],
        primary key (tenant_id, hash)
      );
      alter table blobs alter deflated set storage external;
      ${confine('blobs', 'select, insert, delete')}

      -- Blobs that a session or a document has stored, and may be about to name.
      create table blob_holds (
        tenant_id uuid not null,
        holder uuid,
        held_at timestamptz not null default clock_timestamp(),
        hashes text[] not null
      );
      create index on blob_holds (tenant_id, holder);
      ${confine('blob_holds')}
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'drop function find_key; drop table blob_holds, blobs, agents, sign_ins, api_keys, tenants, installation',
    );
  }
}
