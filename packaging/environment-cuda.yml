# Added to environment.yml when the CUDA kernels are built.
channels: [conda-forge, nodefaults]
dependencies:
  - cuda-version=13.0
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-cccl
  - libcufft-dev
