# Laid over compose.yaml, this keeps the data in PostgreSQL. The password becomes part of a URL, so make it of letters
# and digits: openssl rand -hex 32
services:
  throwdown:
    environment:
      RPS_DB: postgres://throwdown:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@postgres/throwdown
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: throwdown
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    healthcheck:
      # It asks by TCP because the image's first start runs a temporary server, which listens only on a Unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=throwdown]
      interval: 5s
      retries: 12
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  postgres:
