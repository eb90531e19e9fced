# docker compose up, then open the link in the log: it carries the key.
services:
  gradarium:
    build:
      context: .
      dockerfile: backend/Dockerfile
      args:
        - PIP_INDEX_URL
    ports:
      # This computer only. For a class, set GRADARIUM_PUBLISH=0.0.0.0.
      - "${GRADARIUM_PUBLISH:-127.0.0.1}:${GRADARIUM_PORT:-8000}:${GRADARIUM_PORT:-8000}"
    environment:
      # The same port inside and out, so that the link in the log is right.
      - GRADARIUM_PORT=${GRADARIUM_PORT:-8000}
      # Passed on where they are set. With no key given, the server makes one.
      - GRADARIUM_KEY
      - GRADARIUM_WORKERS
      - GRADARIUM_ALLOWED_HOST
      - GRADARIUM_PUBLIC_URL
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
