# See "On the internet" in docs/operating.md. `node .ci/deploy/check.js` runs these commands with no container engine.
FROM node:24-slim AS build
WORKDIR /app
# The dependencies come before the source, so that their layer outlasts a change to it.
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . ./
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN chmod +x dist/cli/main.js && ln -s /app/dist/cli/main.js /usr/local/bin/rps
RUN mkdir /data && chown 1000:1000 /data

# This is the base image's user `node`. Kubernetes can tell that a user is not root only from a number.
USER 1000:1000
# The default database is throwdown.db in the working folder. Setting RPS_DB here would count as a choice, and the
# server would then make that file on a throwaway disk, rather than refuse, when a platform sets DATABASE_URL.
WORKDIR /data
VOLUME /data
ENV NODE_ENV=production RPS_HOST=0.0.0.0
EXPOSE 3000
# The port opens only after a migration, which can take minutes.
HEALTHCHECK --interval=15s --timeout=5s --start-period=5m CMD ["node", "/app/dist/cli/health-check.js"]
# With no shell in between, the server itself gets SIGTERM.
CMD ["rps", "serve"]
