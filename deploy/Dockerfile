# Debian rather than Alpine: fs-native-extensions, the data directory's lock, has no musl build.
ARG NODE_IMAGE=node:24-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /app
COPY . .
RUN npm ci --no-audit --no-fund && npm run build
# The command line depends on all six services, so its dependencies are exactly what production needs.
RUN rm -rf node_modules apps/e2e libs/testing && npm ci --omit=dev --workspace apps/cli --no-audit --no-fund

FROM ${NODE_IMAGE}
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/libs libs
COPY --from=build /app/apps apps
RUN install -d -o node -g node /data
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 WARRANT_DATA_DIR=/data
# The user `node`, by number, so that an orchestrator can tell it is not root.
USER 1000:1000
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/health/ready`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
CMD ["node", "apps/cli/dist/main.js", "serve"]
