# Adds the NVIDIA GPUs: docker compose -f docker-compose.yml -f docker-compose.gpu.yml up --build
services:
  gradarium:
    build:
      args:
        # pip's usual index, whose torch includes CUDA.
        TORCH_INDEX: ""
    environment:
      # auto keeps small networks on the CPU. cuda fails at once if no GPU can be used.
      GRADARIUM_DEVICE: ${GRADARIUM_DEVICE:-auto}
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu]
