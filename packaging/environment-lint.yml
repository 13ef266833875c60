# What `./run lint` needs besides clang-tools, in an environment of its own.
channels: [conda-forge, nodefaults]
dependencies:
  - python>=3.12
  - ruff
  - mypy
  - numpy
  - cuda-version=13.0
  - libcurand-dev # clang's CUDA wrapper includes one of its headers
