# `docker compose up --detach --build`. Settings go in .env; docs/deployment.md has the rest.
name: longball

x-container: &container
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # which rotates its files, as the default driver does not

x-service: &service
  <<: *container
  build: &build
    context: .
    dockerfile: deploy/Dockerfile
  init: true
  cap_drop: [ALL]
  env_file:
    - path: .env
      required: false
  environment:
    LONGBALL_HOME: /data
    LONGBALL_HOST: 0.0.0.0
    LONGBALL_ALLOWED_HOSTS: alerts,api,environment,feeds,ledger,lineups,xwoba,${LONGBALL_ALLOWED_HOSTS:-}
    LONGBALL_KAFKA: kafka:19092
    # The password of the user `longball` is the secret in the home.
    LONGBALL_KAFKA_USERNAME: ${LONGBALL_KAFKA_USERNAME-longball}
    LONGBALL_REDIS_URL: redis://longball@redis:6379/0
    LONGBALL_REDIS_PASSWORD: "" # the one in .env is for readers
  volumes:
    - &secret secrets:/data/secrets:ro
  depends_on:
    kafka: { condition: service_healthy }
    redis: { condition: service_healthy }
  healthcheck:
    test:
      - CMD
      - python
      - -c
      # http.client, since urllib would send this through a proxy named in .env
      - |
        from http.client import HTTPConnection
        service = HTTPConnection("127.0.0.1:8000")
        service.request("GET", "/readyz")
        raise SystemExit(service.getresponse().status != 200)
    interval: 10s
    timeout: 5s
    start_period: 2m

services:
  # Makes the secret on the first run, tells Redis and Kafka of it, and exits.
  logins:
    <<: *container
    restart: "no"
    build: *build
    cap_drop: [ALL]
    network_mode: none
    command: [logins, /logins]
    environment:
      LONGBALL_HOME: /data
      LONGBALL_REDIS_PASSWORD: ${LONGBALL_REDIS_PASSWORD:-}
    volumes:
      - secrets:/data/secrets
      - logins:/logins

  lineups:
    <<: *service
    command: [serve, lineups, --port=8000]

  environment:
    <<: *service
    command: [serve, environment, --port=8000]

  xwoba:
    <<: *service
    command: [serve, xwoba, --port=8000]
    volumes:
      - *secret
      - models:/data/models:ro

  feeds:
    <<: *service
    command: [serve, feeds, --live, --port=8000]

  ledger:
    <<: *service
    command: [serve, ledger, --live, --port=8000]
    volumes:
      - *secret
      - history:/data/history
      - ledger:/data/ledger
      - ledger-backups:/data/ledger-backups
      - models:/data/models

  alerts:
    <<: *service
    command: [serve, alerts, --port=8000]
    deploy:
      replicas: 0${LONGBALL_ALERT_URLS:+1} # one copy if .env says where alerts go, or else none
    volumes:
      - *secret
      - alerts:/data/alerts

  api:
    <<: *service
    command: [serve, api, --port=8000]
    ports: ["127.0.0.1:8000:8000"]
    volumes:
      - *secret
      - history:/data/history:ro
      - ledger:/data/ledger # not read-only: SQLite's readers write the log's index beside the file

  kafka:
    <<: *container
    image: apache/kafka:4.1.1
    ports: ["127.0.0.1:9092:9092"]
    group_add: ["10001"] # to read its files in /logins
    depends_on: &after-logins
      logins: { condition: service_completed_successfully }
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LISTENERS: SERVICES://:19092,HOST://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: SERVICES://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: SERVICES:SASL_PLAINTEXT,HOST:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
      # Both need the secret, since any account on a Linux host can reach a container's address.
      KAFKA_SASL_ENABLED_MECHANISMS: PLAIN
      KAFKA_SASL_MECHANISM_INTER_BROKER_PROTOCOL: PLAIN
      KAFKA_OPTS: -Djava.security.auth.login.config=/logins/kafka-jaas.conf
      KAFKA_INTER_BROKER_LISTENER_NAME: SERVICES
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1 # no replica holds what has yet to reach the disk
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      # Longball creates its topics; one that the broker made would have the wrong retention.
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      # Kafka's own topics would otherwise wait for three brokers.
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    volumes:
      - kafka:/var/lib/kafka/data
      - logins:/logins:ro
    healthcheck:
      test:
        - CMD
        - /opt/kafka/bin/kafka-broker-api-versions.sh
        - --bootstrap-server=kafka:19092
        - --command-config=/logins/kafka-client.properties
      interval: 30s # each check starts a JVM
      timeout: 20s
      start_period: 2m

  redis:
    <<: *container
    image: redis:7.4.7-alpine
    command: [redis-server, --appendonly, "yes", --aclfile, /logins/redis.acl]
    depends_on: *after-logins
    ports: ["127.0.0.1:6379:6379"]
    environment:
      REDISCLI_AUTH: ${LONGBALL_REDIS_PASSWORD:-}
    volumes:
      - redis:/data
      - logins:/logins:ro
    healthcheck:
      # Also lets readers in, which must wait until Redis has loaded its files.
      test: [CMD-SHELL, "redis-cli -p 6379 </logins/redis-check.txt | grep -q PONG"]
      interval: 2s
      timeout: 3s
      start_period: 2m

  prometheus:
    <<: *container
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=30d
      - --web.listen-address=0.0.0.0:9090
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 10s
      timeout: 5s
      start_period: 1m

  grafana:
    <<: *container
    image: grafana/grafana:12.3.1
    ports: ["127.0.0.1:3000:3000"]
    environment:
      # Anyone who can reach it may look, and there is no account to have a default password.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/longball.json
    volumes:
      - ./deploy/grafana/datasource.yml:/etc/grafana/provisioning/datasources/longball.yml:ro
      - ./deploy/grafana/provider.yml:/etc/grafana/provisioning/dashboards/longball.yml:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    depends_on:
      prometheus: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 10s
      timeout: 5s
      start_period: 1m

volumes:
  alerts:
  grafana:
  history:
  kafka:
  ledger:
  ledger-backups:
  logins:
  models:
  prometheus:
  redis:
  secrets:
