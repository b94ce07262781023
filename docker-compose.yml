# See docs/deployment.md. A variable with no value here is passed through from .env, if it is set there.
name: warrant

x-servers: &servers
  DATABASE_URL: postgres://warrant:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/warrant
  NATS_URL: nats://warrant:${NATS_PASSWORD:?set it in .env}@nats:4222
  REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379
  WARRANT_DATABASE_POOL:
  WARRANT_DRAIN_S: ${WARRANT_DRAIN_S:-60}
  LOG_LEVEL:
  OTEL_EXPORTER_OTLP_ENDPOINT:
  OTEL_EXPORTER_OTLP_HEADERS:
  OTEL_TRACES_SAMPLER:
  OTEL_TRACES_SAMPLER_ARG:

x-model-server: &model-server
  OPENAI_BASE_URL:
  OPENAI_API_KEY:
  WARRANT_MODEL_TIMEOUT_S:
  WARRANT_MODEL_QUEUE_S:
  WARRANT_MODEL_OUTAGE_S:
  WARRANT_EMBEDDING_MODEL:

x-container: &container
  build: { context: ., dockerfile: deploy/Dockerfile }
  environment: *servers
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

x-service: &service
  <<: *container
  depends_on:
    migrate: { condition: service_completed_successfully }
    nats: { condition: service_healthy }
    redis: { condition: service_healthy }
  restart: unless-stopped
  # WARRANT_DRAIN_S, and time to answer the last requests.
  stop_grace_period: 75s

x-probe: &probe
  interval: 5s
  timeout: 5s
  start_period: 60s

services:
  migrate:
    <<: *container
    command: [node, apps/cli/dist/main.js, migrate]
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck: { disable: true }

  # Runs only when asked: docker compose run --rm warrant doctor
  warrant:
    <<: *container
    profiles: [tools]
    entrypoint: [node, apps/cli/dist/main.js]
    command: [--help]
    env_file: [{ path: .env, required: false }]
    healthcheck: { disable: true }

  gateway:
    <<: *service
    command: [node, apps/gateway/dist/main.js]
    ports: ['${WARRANT_PUBLISH:-127.0.0.1:3000}:3000']
    environment:
      <<: *servers
      WARRANT_ADMIN_KEY: ${WARRANT_ADMIN_KEY:?set it in .env}
      WARRANT_KEEP_ALIVE_MS:
      TWO_STAGE_ENABLED:
      WARRANT_SIGNING_KEY:
      WARRANT_PUBLIC_URL:
      WARRANT_SIGN_IN_HOURS:
      WARRANT_CORS_ORIGINS:
      OIDC_ISSUER:
      OIDC_CLIENT_ID:
      OIDC_CLIENT_SECRET:
      OIDC_TENANT_CLAIM:
      OIDC_TENANT_ID:
      OIDC_ROLE_CLAIM:
      OIDC_ROLES:
      OIDC_AUDIENCE:
      OIDC_NAME:
      OIDC_SCOPES:

  orchestrator:
    <<: *service
    command: [node, apps/orchestrator/dist/main.js]

  worker:
    <<: *service
    command: [node, apps/worker/dist/main.js]
    # On a busy machine, streams and decisions go first.
    cpu_shares: 128
    environment:
      <<: [*servers, *model-server]
      WARRANT_MODEL:
      WARRANT_MODEL_FAST:
      WARRANT_MODEL_DEEP:
      WARRANT_MODEL_CONTEXT_TOKENS:
      WARRANT_MODEL_JSON:
      WARRANT_MODEL_PRICE:
      WARRANT_MODEL_FAST_PRICE:
      WARRANT_MODEL_DEEP_PRICE:
      WARRANT_WORKER_CONCURRENCY:

  tool-executor:
    <<: *service
    command: [node, apps/tool-executor/dist/main.js]
    cpu_shares: 128
    environment:
      <<: *servers
      WARRANT_TOOL_CONCURRENCY:
      WARRANT_MCP_SERVERS:
      WARRANT_SOURCES:
      WARRANT_SOURCE_TIMEOUT_S:
      WARRANT_SOURCE_CACHE_S:
      PUBMED_BASE_URL:
      PUBMED_API_KEY:
      PUBMED_RATE:
      CLINICAL_TRIALS_BASE_URL:
      CLINICAL_TRIALS_API_KEY:
      CLINICAL_TRIALS_RATE:
      OPENFDA_BASE_URL:
      OPENFDA_API_KEY:
      OPENFDA_RATE:
      EMA_BASE_URL:
      EMA_API_KEY:
      EMA_RATE:
      PATENTS_BASE_URL:
      PATENTS_API_KEY:
      PATENTS_RATE:
      WEB_BASE_URL:
      WEB_API_KEY:
      WEB_RATE:
      NEWS_BASE_URL:
      NEWS_API_KEY:
      NEWS_RATE:
      EUROPEPMC_BASE_URL:
      EUROPEPMC_API_KEY:
      EUROPEPMC_RATE:
      CROSSREF_BASE_URL:
      CROSSREF_API_KEY:
      CROSSREF_RATE:

  hitl:
    <<: *service
    command: [node, apps/hitl/dist/main.js]
    environment:
      <<: *servers
      WARRANT_WEBHOOK_ORIGINS:

  memory:
    <<: *service
    command: [node, apps/memory/dist/main.js]
    environment:
      <<: [*servers, *model-server]
      WARRANT_PARSE_SECONDS:
      WARRANT_PARSE_MEGABYTES:

  postgres:
    image: pgvector/pgvector:pg17
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: warrant
      POSTGRES_DB: warrant
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ['postgres:/var/lib/postgresql/data']
    shm_size: 256mb
    restart: unless-stopped
    healthcheck:
      <<: *probe
      # Over TCP, since the temporary server of a first start already answers on the socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, warrant]

  nats:
    image: nats:2.11-alpine
    command: [nats-server, --config, /etc/nats/warrant.conf]
    environment:
      # Without the inner quotes, NATS reads a password that starts with a digit as a number.
      QUOTED_PASSWORD: '"${NATS_PASSWORD:?set it in .env}"'
    volumes: ['nats:/data', './deploy/nats.conf:/etc/nats/warrant.conf:ro']
    restart: unless-stopped
    healthcheck:
      <<: *probe
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8222/healthz']

  # It holds only what may be lost, so it writes nothing to disk.
  redis:
    image: redis:7.4-alpine
    command:
      [
        redis-server,
        --save,
        '',
        --maxmemory,
        256mb,
        --maxmemory-policy,
        allkeys-lru,
        --requirepass,
        '${REDIS_PASSWORD:?set it in .env}',
      ]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    restart: unless-stopped
    healthcheck:
      <<: *probe
      test: [CMD-SHELL, 'redis-cli ping | grep -q PONG']

volumes:
  postgres:
  nats:
