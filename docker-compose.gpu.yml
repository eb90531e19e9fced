# Adds the NVIDIA GPUs: docker compose -f docker-compose.yml -f docker-compose.gpu.yml up --build
services:
  gradarium:
    build:
      args:
        # pip's usual index, whose torch includes CUDA.
        TORCH_INDEX: ""
    environment:
      GRADARIUM_DEVICE: cuda
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu]
