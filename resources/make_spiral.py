"""Print examples/spiral.csv: the stars of a two-armed galaxy seen face on, in units of 10 pc."""

import numpy as np

ARM_STARS, DISC_STARS, PITCH = 8000, 4000, 0.3

random = np.random.default_rng(1)
radius = 110 + random.gamma(1.6, 300, ARM_STARS)
angle = np.log(radius) / PITCH + np.pi * random.integers(2, size=ARM_STARS)
arms = radius * np.array([np.cos(angle), np.sin(angle)])
arms += random.normal(0, 16 + 0.04 * radius, arms.shape)
disc = random.normal(0, random.choice([70, 300, 700], DISC_STARS), (2, DISC_STARS))

print("x,y")
for x, y in random.permutation(np.hstack([arms, disc]).T):
    if np.hypot(x, y) < 1400:
        print(f"{round(x)},{round(y)}")
