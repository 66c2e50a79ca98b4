"""Simulated handwriting. A model wrote the shapes; no person's strokes were recorded.

A point is two figures, x then y downwards, on a grid of 10 × 10. A smooth curve joins the points
of a stroke, and a comma ends it, so a corner is two strokes.
"""

import numpy as np
from scipy.interpolate import make_interp_spline

# The constants of `data/strokes.py` were chosen on these.
TUNING_SHAPES = {
    0: ["50 11 05 18 59 88 95 81 50", "60 21 05 28 59 87 93 70 31", "40 13 06 39 77 93 60 40"],
    1: ["50 59", "60 49", "32 60, 60 69", "22 50, 50 59, 19 89"],
    2: ["12 40 81 73 46 09, 09 99", "11 50 82 56 19 07 37 69 99", "01 40 71 64 19, 19 58 99"],
    3: [
        "11 50 81 73 44, 44 85 87 59 08",
        "10 80, 80 34, 34 75 87 49 08",
        "20 71 63 34, 34 96 68 19",
    ],
    4: ["60 06, 06 96, 60 69", "20 05, 05 95, 70 79", "10 14 35 85, 80 79"],
    5: ["80 20, 20 14, 14 53 86 68 39 08", "20 14, 14 64 87 59 18, 20 90", "90 20 13 54 86 58 09"],
    6: ["70 32 06 29 69 87 65 35 07", "60 23 17 49 88 75 26", "81 50 13 07 49 97 64 16"],
    7: ["00 90, 90 39", "00 90, 90 49, 25 95", "13 10, 10 80, 80 64 59"],
    8: ["81 50 11 33 66 78 49 18 36 63 81", "50 21 23 54 83 81 50, 54 15 18 59 98 95 54"],
    9: [
        "81 50 11 13 44 82, 80 85 68 29",
        "81 40 02 24 63 81, 81 79",
        "82 60 21 13 45 83, 82 86 59 18",
    ],
}
# These were written afterwards. Do not tune on them.
FRESH_SHAPES = {
    0: ["40 02 06 39 78 94 71 40 22", "70 31 15 28 59 86 82 60", "50 82 86 59 17 13 50"],
    1: ["40 45 59", "13 70, 70 69", "70 54 39", "41 50, 50 59"],
    2: [
        "02 20 60 72 55 28 09, 09 48 89",
        "21 50 81 74 37 19, 19 98",
        "13 21 60 83 57 29 08 26 58 89",
    ],
    3: [
        "01 30 71 63 34, 34 75 87 69 29 07",
        "10 60 72 44, 44 76 78 39 18",
        "00 90, 90 44, 44 85 88 49 07",
    ],
    4: ["50 06, 06 97, 71 69", "30 15, 15 85, 81 69", "70 16, 16 86, 70 79", "10 05, 05 94, 60 59"],
    5: [
        "90 30, 30 24, 24 64 86 78 49 18",
        "10 04, 04 43 85 88 49 08, 10 80",
        "80 10, 10 13, 13 64 77 49 08",
    ],
    6: ["60 22 05 18 49 88 86 55 17", "80 41 15 28 59 87 65 26", "50 14 07 39 78 76 45 16"],
    7: ["10 90, 90 55 49", "01 50 90, 90 29", "00 80, 80 39, 24 84", "02 00, 00 90, 90 59"],
    8: [
        "70 30 12 44 77 59 17 44 72 70",
        "50 22 54 87 59 27 54 82 50",
        "40 12 44 72 40, 44 07 49 87 44",
    ],
    9: ["80 30 02 34 83, 80 69", "71 40 11 24 64 71, 71 76 59 18", "92 60 21 24 54 92, 92 49"],
}


def written(shape, random):
    """Strokes on a pad of 64 × 64, of a random size, width, place, slant, turn and wobble."""
    corners = random.normal(0, 0.2, (10, 10, 2))
    strokes = []
    for stroke in shape.split(","):
        points = np.array([[int(x), int(y)] for x, y in stroke.split()])
        points = points + corners[*points.T]
        along = np.append(0, np.sqrt(np.hypot(*np.diff(points, axis=0).T)).cumsum())
        curve = make_interp_spline(along, points, k=min(2, len(points) - 1))
        strokes.append(curve(np.linspace(0, along[-1], 5 * len(points))) - 4.5)
    height, width = random.uniform(16, 50), random.uniform(0.45, 0.85)
    slant, turn = random.uniform(-0.15, 0.35), random.normal(0, 0.05)
    matrix = height / 9 * np.array([[width, turn], [-slant - turn, 1]])
    place = 32 + random.uniform(-1, 1, 2) * (56 - height) / 2
    return [
        np.round(stroke @ matrix + place + random.normal(0, 0.3, stroke.shape))
        for stroke in strokes
    ]


def handwriting(shapes, count, seed):
    """`count` of each digit, as pairs of strokes and the digit."""
    random = np.random.default_rng(seed)
    return [
        (written(ways[index % len(ways)], random), digit)
        for digit, ways in shapes.items()
        for index in range(count)
    ]
