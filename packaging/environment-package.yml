# What `./run package` needs besides the build's own environment.
channels: [conda-forge, nodefaults]
dependencies:
  - rattler-build
  - patchelf
