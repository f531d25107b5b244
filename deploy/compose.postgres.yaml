# Adds PostgreSQL: docker compose -f deploy/compose.yaml -f deploy/compose.postgres.yaml up
# The password goes into a URL, so keep it to letters and digits.
services:
  bowsprit:
    environment:
      BOWSPRIT_DATABASE_URL: postgres://bowsprit:${POSTGRES_PASSWORD:?choose a password}@postgres/bowsprit
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: bowsprit
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the server that initializes the database listens on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=bowsprit]
      interval: 5s
      start_period: 60s

volumes:
  postgres:
