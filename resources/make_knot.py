"""Print examples/knot.obj: a tube around a trefoil knot, in nanometres, standing on z = 0."""

import numpy as np

RINGS, SIDES, TUBE_RADIUS = 96, 10, 2.8

along = np.linspace(0, 2 * np.pi, RINGS, endpoint=False)
around = np.linspace(0, 2 * np.pi, SIDES, endpoint=False)[:, None, None]
radius = 12 + 5.5 * np.cos(3 * along)
centres = np.stack(
    [radius * np.cos(2 * along), radius * np.sin(2 * along), 5 * np.sin(3 * along)], axis=1
)
tangents = np.roll(centres, -1, axis=0) - np.roll(centres, 1, axis=0)
outwards = np.cross(tangents, [0, 0, 1])
upwards = np.cross(tangents, outwards)
for vectors in (outwards, upwards):
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
vertices = (centres + TUBE_RADIUS * (np.cos(around) * outwards + np.sin(around) * upwards)).reshape(
    -1, 3
)
vertices[:, 2] -= vertices[:, 2].min()

print("# A trefoil knot, made by resources/make_knot.py.")
for x, y, z in vertices:
    print(f"v {x:.2f} {y:.2f} {z:.2f}")
for side in range(SIDES):
    for ring in range(RINGS):
        corners = [(side, ring), (side + 1, ring), (side + 1, ring + 1), (side, ring + 1)]
        print("f", *(s % SIDES * RINGS + r % RINGS + 1 for s, r in corners))
