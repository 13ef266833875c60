# What `./run bench` needs to drive the engine, and to build the peers in tests/bench/peers.txt.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pip
  - setuptools
  - wheel
  - numpy
  - scipy
  - h5py
  - gcc=14
  - gxx=14
  - make
  - gsl
