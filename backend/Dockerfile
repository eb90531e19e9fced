# Build from the repository's root: docker build -f backend/Dockerfile .
ARG BASE=python:3.12-slim

FROM ${BASE} AS build
# Where torch comes from. Empty means pip's usual index, whose build for Linux includes CUDA.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
# An optional mirror. pip reads this variable itself.
ARG PIP_INDEX_URL
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PATH=/opt/gradarium/bin:$PATH
WORKDIR /source

# torch has a layer of its own, so that a change to the code does not download it again.
COPY pins.txt ./
RUN python3 -m venv /opt/gradarium \
    && pip install -c pins.txt pip \
    && pip install -c pins.txt ${TORCH_INDEX:+--no-deps --index-url "$TORCH_INDEX"} torch

COPY pyproject.toml README.md LICENSE ./
COPY backend/gradarium backend/gradarium
COPY frontend/src frontend/src
RUN pip install -c pins.txt ".[dask]"

FROM ${BASE}
RUN useradd --uid 10001 --create-home gradarium && install -d -o gradarium /data /tls
COPY --from=build /opt/gradarium /opt/gradarium

# Bound to every address of the container, the server always asks for a key.
ENV PATH=/opt/gradarium/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    GRADARIUM_IN_CONTAINER=1 \
    GRADARIUM_HOST=0.0.0.0 \
    GRADARIUM_PORT=8000 \
    GRADARIUM_DATA_DIR=/data
USER gradarium
WORKDIR /data
VOLUME /data
EXPOSE 8000

# http.client, unlike urllib, ignores any proxy that Docker passes in.
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s CMD ["python3", "-c", \
    "import http.client, os, sys; \
server = http.client.HTTPConnection('127.0.0.1', int(os.environ['GRADARIUM_PORT'])); \
server.request('GET', '/api/health'); \
sys.exit(server.getresponse().status != 200)"]

CMD ["gradarium", "serve", "--no-browser"]
