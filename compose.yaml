services:
  headcount:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - 127.0.0.1:4680:4680
    environment:
      HEADCOUNT_DATABASE_URL: postgres://headcount:${POSTGRES_PASSWORD}@postgres/headcount
      ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
      HEADCOUNT_PUBLIC_URL: ${HEADCOUNT_PUBLIC_URL:-}
    volumes:
      - data:/data
    # The agents' sandbox makes namespaces and mounts its own /proc, which Docker's defaults forbid.
    security_opt:
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined
      - no-new-privileges
    cap_drop:
      - ALL
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: headcount
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env, to letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=headcount]
      interval: 2s
      retries: 30

volumes:
  data:
  postgres:
