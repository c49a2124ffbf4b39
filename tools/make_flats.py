"""Invent the flats of the lesson "Your own data": python -m tools.make_flats"""

import numpy as np

from ex_yourdata import EXAMPLE

FLATS = 200


def flats() -> str:
    """Rent falls ever more slowly with distance. Middling flats near the centre let quickly."""
    random = np.random.default_rng(5)
    area = np.round(random.uniform(25, 120, FLATS))
    distance = np.round(random.uniform(0.5, 15, FLATS), 1)
    rooms = np.maximum(1, np.round(area / 25 + random.normal(0, 0.5, FLATS)))
    floor, age = random.integers(0, 9, FLATS), random.integers(0, 100, FLATS)
    heating = random.choice(["electric", "gas", "district"], FLATS, p=[0.3, 0.5, 0.2])
    fair = 250 + area * (5 + 11 * np.exp(-distance / 5)) - 70 * (heating == "electric") - age / 2
    rent = np.round(fair + random.normal(0, 60, FLATS), -1)
    wanted = ((area - 55) / 32) ** 2 + ((distance - 4) / 7) ** 2 + random.normal(0, 0.3, FLATS) < 1

    lines = ["area,distance,rooms,floor,age,heating,rent,let_in_a_week"]
    gaps = random.choice(FLATS - 5, 5, replace=False) + 5
    for i in range(FLATS):
        years = "" if i == 2 or i in gaps else age[i]
        let = "yes" if wanted[i] else "no"
        flat = f"{area[i]:.0f},{distance[i]},{rooms[i]:.0f},{floor[i]},{years},{heating[i]}"
        lines.append(f"{flat},{rent[i]:.0f},{let}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    EXAMPLE.write_bytes(flats().encode())
