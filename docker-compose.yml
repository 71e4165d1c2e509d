# docs/serving.md and docs/deployment.md explain the settings. Put yours in a .env file here.
services:
  server:
    build:
      context: .
      args:
        EXTRAS: postgres${TEAMCOLLAB_HOSTS:+,ray}
    # With hosts, the container outlasts the coordinator's process, and so does play.
    entrypoint: ${TEAMCOLLAB_HOSTS:+keep-running} teamcollab
    command: [serve]
    env_file: &settings
      - path: .env
        required: false
    environment:
      # These four are fixed inside the container, whatever .env says.
      TEAMCOLLAB_HOST: 0.0.0.0
      TEAMCOLLAB_PORT: "8000"
      TEAMCOLLAB_DATA: /data
      TEAMCOLLAB_CADDY: "false"
      # These may also be set in the shell, for one start.
      TEAMCOLLAB_PUBLIC_URL: ${TEAMCOLLAB_PUBLIC_URL:-http${TEAMCOLLAB_DOMAIN:+s}://${TEAMCOLLAB_DOMAIN:-localhost:${TEAMCOLLAB_PORT:-8000}}}
      TEAMCOLLAB_ADMIN_TOKEN: ${TEAMCOLLAB_ADMIN_TOKEN:-}
      TEAMCOLLAB_RTC_PORTS: ${TEAMCOLLAB_RTC_PORTS:-20000-20049}
      TEAMCOLLAB_RTC_ADDRESS: ${TEAMCOLLAB_RTC_ADDRESS:-}
      TEAMCOLLAB_STUN: ${TEAMCOLLAB_STUN:-}
      TEAMCOLLAB_TURN: ${TEAMCOLLAB_TURN:-}
      TEAMCOLLAB_HOSTS: ${TEAMCOLLAB_HOSTS:-}
      TEAMCOLLAB_STUDY: ${TEAMCOLLAB_STUDY:-}
      TEAMCOLLAB_RETIRE: ${TEAMCOLLAB_RETIRE:-}
      TEAMCOLLAB_ACCEPT_DATABASE: ${TEAMCOLLAB_ACCEPT_DATABASE:-}
      TEAMCOLLAB_DATABASE: ${TEAMCOLLAB_DATABASE:-${TEAMCOLLAB_DATABASE_PASSWORD:+postgresql://teamcollab:${TEAMCOLLAB_DATABASE_PASSWORD:-}@database/teamcollab}}
    working_dir: /studies
    ports:
      # With a domain, the only way in from outside is through Caddy.
      # With hosts, the TCP port is server-proxy's. A variable cannot remove this line, so it
      # makes it one for UDP, on which nothing listens.
      - ${TEAMCOLLAB_DOMAIN:+127.0.0.1:}${TEAMCOLLAB_PORT:-8000}:8000${TEAMCOLLAB_HOSTS:+/udp}
      - ${TEAMCOLLAB_RTC_PORTS:-20000-20049}:${TEAMCOLLAB_RTC_PORTS:-20000-20049}/udp
    volumes:
      - data:/data
      # Apart, so that Caddy can read it without the tokens and recordings.
      - routes:/data/routes
      - ${TEAMCOLLAB_STUDY_FOLDER:-./examples/studies}:/studies:ro
    depends_on:
      database:
        condition: service_healthy
        required: false
    restart: unless-stopped

  # It sends each player to their host, and all else to the coordinator.
  server-proxy:
    image: caddy:2
    profiles: [hosts]
    command:
      - sh
      - -c
      - ": $${TEAMCOLLAB_HOSTS:?set it in .env} && exec caddy run --config /etc/caddy/Caddyfile"
    environment:
      TEAMCOLLAB_HOSTS: ${TEAMCOLLAB_HOSTS:-}
      TEAMCOLLAB_CADDY_ADDRESS: 0.0.0.0
      TEAMCOLLAB_CADDY_PORT: "8000"
      TEAMCOLLAB_COORDINATOR: server:8000
      TEAMCOLLAB_ROUTES: /routes
    ports:
      - ${TEAMCOLLAB_DOMAIN:+127.0.0.1:}${TEAMCOLLAB_PORT:-8000}:8000
    volumes:
      - ./teamcollab/server/cluster:/etc/caddy:ro
      - routes:/routes:ro
    depends_on:
      server:
        condition: service_healthy
    restart: unless-stopped

  caddy:
    image: caddy:2
    profiles: [online]
    command:
      - sh
      - -c
      - ": $${TEAMCOLLAB_DOMAIN:?set it in .env} && exec caddy run --config /etc/caddy/Caddyfile"
    environment:
      TEAMCOLLAB_DOMAIN: ${TEAMCOLLAB_DOMAIN:-}
      TEAMCOLLAB_ROUTES: /routes
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - ./teamcollab/server/cluster/players.caddy:/etc/caddy/players.caddy:ro
      - routes:/routes:ro
      - certificates:/data
    depends_on:
      database:
        condition: service_healthy
      server:
        condition: service_healthy
    restart: unless-stopped

  # It has no port to the outside, and does not start without a password.
  database:
    image: postgres:17
    profiles: [online]
    environment:
      POSTGRES_USER: teamcollab
      POSTGRES_PASSWORD: ${TEAMCOLLAB_DATABASE_PASSWORD:-}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # With no password the server would use SQLite unnoticed, so Caddy must not start then.
      # Over TCP, as the socket already answers while the database is being set up.
      test: test -n "$$POSTGRES_PASSWORD" && pg_isready --host=127.0.0.1 --username=teamcollab
      interval: 3s
      retries: 20
    restart: unless-stopped

  # `docker compose run --rm fleet` plays the next session that has free remote seats.
  fleet:
    # The server's own image, so that one build upgrades both.
    image: ${COMPOSE_PROJECT_NAME}-server
    pull_policy: never
    profiles: [fleet]
    # Between two containers nothing is lost, and the advertised WebRTC address is not theirs.
    entrypoint: [teamcollab, fleet, --no-webrtc]
    command: [--team, "${TEAM:-tempdiv}"]
    env_file: *settings
    environment:
      TEAMCOLLAB_URL: http://server${TEAMCOLLAB_HOSTS:+-proxy}:8000
      TEAMCOLLAB_ADMIN_TOKEN: ${TEAMCOLLAB_ADMIN_TOKEN:-}
      TEAMCOLLAB_ADMIN_TOKEN_FILE: /data/admin-token
    volumes:
      - data:/data:ro
    healthcheck:
      disable: true
    depends_on:
      server:
        condition: service_healthy

volumes:
  certificates:
  data:
  database:
  routes:
