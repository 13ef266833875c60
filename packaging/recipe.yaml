# The conda package. `./run package` compiles once for it and for the archives, so this recipe
# installs a finished build. It is given the build's versions of all libraries as its variant.
package:
  name: trigon
  version: ${{ env.get("TRIGON_VERSION") }}

build:
  number: 0
  script:
    env:
      TRIGON_STAGE: ${{ env.get("TRIGON_STAGE") }}
    content:
      - cp -R "$TRIGON_STAGE"/. "$PREFIX"
      - cp "$PREFIX/share/doc/trigon/LICENSE" .

requirements:
  host:
    - assimp
    - cfitsio
    - fftw
    - fmt
    - hdf5
    - libglx-devel
    - libhwy
    - libopengl-devel
    - libtiff
    - libxraylib
    - llvm-openmp
    - openmpi
    - qt6-main
    - vtk-base
    - xxhash
    - zlib
    - if: env.get("TRIGON_CUDA") == "ON"
      then:
        - cuda-version
        - libcufft-dev
  run:
    - __glibc >=${{ env.get("TRIGON_GLIBC") }}
    - hdf5plugin
    - libgcc >=14
    - libstdcxx >=14

tests:
  - script:
      - trigon-engine run "$PREFIX/share/trigon/examples/pair-correlation.toml" -o result.h5

about:
  summary: A workbench for structure in point sets and surfaces
  license: BSD-3-Clause
  license_file: LICENSE
