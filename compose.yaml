services:
  judgecall:
    build: .
    env_file: .env
    environment:
      # Outranks a JUDGECALL_DATA_DIR in .env that was meant for the host.
      JUDGECALL_DATA_DIR: /data
      # Discord resets the token of a bot that connects 1,000 times in a day.
      JUDGECALL_PAUSE_AFTER_FAILURE: 120
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    logging:
      driver: local
    # To let Prometheus in, set JUDGECALL_MONITOR_HOST=0.0.0.0 in .env and publish the port:
    # ports: ["127.0.0.1:9464:9464"]
    depends_on:
      postgres: { condition: service_healthy, required: false }

  # `docker compose --profile postgres up -d`. In .env, set POSTGRES_PASSWORD, and
  # JUDGECALL_DATABASE_URL=postgresql://judgecall:THAT_PASSWORD@postgres/judgecall
  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: judgecall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, judgecall]
      interval: 5s
    restart: unless-stopped
    logging:
      driver: local

volumes:
  data:
  postgres:
