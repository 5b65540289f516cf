# A club's server, for an HTTPS proxy on the same machine. docs/server/club.md says what to put in .env.
name: drappello

x-drappello: &drappello
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://drappello:${POSTGRES_PASSWORD:?}@postgres/drappello
    REDIS_URL: redis://redis:6379/0
    DRAPPELLO_PUBLIC_URL: ${DRAPPELLO_PUBLIC_URL:?}
    DRAPPELLO_SECRET_KEY: ${DRAPPELLO_SECRET_KEY:?}
    DRAPPELLO_LANGUAGE: ${DRAPPELLO_LANGUAGE:-it}
    DRAPPELLO_SIGN_UP: ${DRAPPELLO_SIGN_UP:-off}
    # The port is published to the host alone. What it sends arrives from the network below or,
    # with Docker Desktop, from that of its virtual machine.
    DRAPPELLO_PROXIES: ${DRAPPELLO_PROXIES:-172.29.40.0/24,192.168.65.0/24}
    # A container does not know the host's time zone.
    TZ: ${TZ:-Europe/Rome}
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

x-health: &health
  interval: 30s
  timeout: 20s
  start_period: 60s

services:
  web:
    <<: *drappello
    command: [serve, --no-browser, --workers, "${WEB_PROCESSES:-2}"]
    ports:
      - "127.0.0.1:8040:8040"

  worker:
    <<: *drappello
    command: [worker, --queue, main]
    healthcheck:
      <<: *health
      test: [CMD, drappello, worker, --queue, main, --check]

  forecasts:
    <<: *drappello
    command: [worker, --queue, forecasts]
    healthcheck:
      <<: *health
      test: [CMD, drappello, worker, --queue, forecasts, --check]

  postgres:
    image: postgres:15
    user: postgres
    restart: unless-stopped
    environment:
      POSTGRES_USER: drappello
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, drappello]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    user: redis
    restart: unless-stopped
    # It holds only messages that can be sent again.
    command: [redis-server, --save, ""]
    healthcheck:
      <<: *health
      test: [CMD, redis-cli, ping]

volumes:
  postgres:

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.40.0/24
          gateway: 172.29.40.1
