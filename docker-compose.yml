# Needs a .env file with PYRAMID_ORIGINS, PYRAMID_SECRET_KEY and POSTGRES_PASSWORD.
# See docs/hosting.md.

x-site: &site
  build: .
  env_file: .env
  environment:
    DATABASE_URL: postgresql://pyramid:${POSTGRES_PASSWORD:?set it in .env}@postgres/pyramid
    REDIS_URL: redis://redis:6379/0
    PYRAMID_ORIGINS: ${PYRAMID_ORIGINS:?set it in .env, such as https://pyramid.example.org}
    PYRAMID_SECRET_KEY: ${PYRAMID_SECRET_KEY:?set it in .env}
    PYRAMID_TRUST_PROXY: "on"
  init: true

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # It rotates, so logs never fill the disk.

services:
  postgres:
    <<: *service
    image: postgres:17
    command: ["postgres", "-c", "max_connections=200"]
    environment:
      POSTGRES_USER: pyramid
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "pyramid"]
      interval: 5s
      retries: 20

  redis:
    <<: *service
    image: redis:7
    command: ["redis-server", "--save", ""] # It only passes messages on.
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

  migrate:
    <<: *site
    command: ["pyramid-arena", "manage", "migrate"]
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: [*site, *service]
    command: ["pyramid-arena", "serve", "--host", "0.0.0.0", "--port", "8000"]
    stop_grace_period: 20s
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s
      timeout: 8s
      start_period: 60s
    depends_on:
      migrate:
        condition: service_completed_successfully
      redis:
        condition: service_healthy

  proxy:
    <<: *service
    build: deploy
    environment:
      PYRAMID_ORIGINS: ${PYRAMID_ORIGINS:?set it in .env}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp" # HTTP/3, which Caddy offers to every browser.
    networks: [default, edge]
    volumes:
      - certificates:/data
    healthcheck:
      test: ["CMD", "nc", "-z", "127.0.0.1", "80"]
      interval: 10s
    depends_on:
      web:
        condition: service_healthy

networks:
  # Without IPv6 here, Docker relays IPv6 visitors from its own address, and the limits would count
  # them all as one. The rest stays on IPv4, where the web service listens.
  edge:
    enable_ipv6: ${ENABLE_IPV6:-true}

volumes:
  postgres:
  certificates:
