# Trains on a Dask cluster: docker compose -f docker-compose.yml -f docker-compose.cluster.yml up
# A Dask port runs anyone's code. So none is published, and every member needs the certificate.
x-member: &member
  build:
    context: .
    dockerfile: backend/Dockerfile
    args:
      - PIP_INDEX_URL
  networks: [cluster]
  volumes:
    - tls:/tls:ro
  healthcheck:
    disable: true
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on: &after-certificate
    certificate:
      condition: service_completed_successfully

services:
  gradarium:
    environment:
      GRADARIUM_SCHEDULER: tls://scheduler:8786
      GRADARIUM_TLS_CA_FILE: /tls/cluster.pem
      GRADARIUM_TLS_CERT: /tls/cluster.pem
      GRADARIUM_TLS_KEY: /tls/cluster.key
    networks: [default, cluster]
    volumes:
      - tls:/tls:ro
    depends_on: *after-certificate

  certificate:
    <<: *member
    command:
      - sh
      - -c
      - >-
        test -f /tls/cluster.pem || openssl req -x509 -newkey rsa:3072 -nodes -days 3650
        -subj /CN=gradarium -keyout /tls/cluster.key -out /tls/cluster.pem
    volumes:
      - tls:/tls
    restart: "no"
    depends_on: {}

  scheduler:
    <<: *member
    command: >-
      dask scheduler --host scheduler --port 8786 --protocol tls
      --no-dashboard --dashboard-address 127.0.0.1:0
      --tls-ca-file /tls/cluster.pem --tls-cert /tls/cluster.pem --tls-key /tls/cluster.key

  worker:
    <<: *member
    command:
      - sh
      - -c
      - >-
        exec dask worker tls://scheduler:8786 --host "$$(hostname)" --protocol tls --nthreads 1
        --memory-limit 0 --no-dashboard --dashboard-address 127.0.0.1:0
        --tls-ca-file /tls/cluster.pem --tls-cert /tls/cluster.pem --tls-key /tls/cluster.key
    deploy:
      replicas: ${GRADARIUM_WORKERS:-2}

networks:
  cluster:
    internal: true

volumes:
  tls:
