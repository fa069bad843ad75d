"""The camera's view and the network's weights, as text and as drawings."""

import math

import numpy as np

from fourfold import Floats, Items, Picture
from fourfold_worlds.steering.road import DISTANCE, FULL_LOCK, HEADING, IMAGE, OFFSET

HEIGHT, WIDTH = IMAGE
SHADES = "#+. "  # from dark to light
SHADE_EDGES = (100, 120, 210)  # the brightnesses between them
GREYS = 16
ZOOM = 7  # screen pixels to one of the camera's
MOST_UNITS, UNITS_ACROSS = 12, 4


def in_words(steering: float) -> str:
    """A steering, as a share of full lock."""
    return f"{'left' if steering < 0 else 'right'} {abs(steering) / FULL_LOCK:.0%}"


def view(image: Items, pose: Floats, steering: float | None = None) -> Picture:
    """What the camera sees, with a mark below for the steering."""
    side, angle = "left" if pose[OFFSET] < 0 else "right", np.degrees(pose[HEADING])
    caption = f"at {pose[DISTANCE]:.0f} m, {abs(pose[OFFSET]):.2f} m {side} of centre, turned {angle:+.0f}°"
    shades = np.array(list(SHADES))[np.digitize(image[::2], SHADE_EDGES)]
    drawing = _greys(image / 255, 0, 0)
    if steering is not None:
        caption += f"; steers {in_words(steering)}"
        reach = steering / FULL_LOCK * WIDTH / 2
        drawing += f'<path d="M{WIDTH / 2} {HEIGHT + 2}h{reach:.2f}" stroke="#d55e00" stroke-width="2"/>'
        drawing += f'<path d="M{WIDTH / 2} {HEIGHT + 0.5}v3" stroke="#888" stroke-width=".3"/>'
    text = "\n".join([*map("".join, shades), caption])
    return Picture(text, _svg(drawing, WIDTH, HEIGHT + 4, ZOOM), caption)


def hidden_units(from_pixels: Floats, to_outputs: Floats) -> Picture:
    """Each hidden unit's weights from the pixels, with its weights to the outputs in a strip below."""
    count, drawing = min(len(to_outputs), MOST_UNITS), ""
    across, down = WIDTH + 2, HEIGHT + 6
    for unit in range(count):
        left, top = unit % UNITS_ACROSS * across, unit // UNITS_ACROSS * down
        drawing += _greys(_around_grey(from_pixels[:, unit].reshape(IMAGE)), left, top)
        drawing += _greys(_around_grey(np.tile(to_outputs[unit], (2, 1))), left + 1, top + HEIGHT + 1)
    svg = _svg(drawing, min(count, UNITS_ACROSS) * across, math.ceil(count / UNITS_ACROSS) * down, ZOOM - 2)
    title = "Hidden units: weights from the image and, below, to the outputs (white is positive)"
    return Picture(f"{len(to_outputs)} hidden units", svg, title)


def _around_grey(weights: Floats) -> Floats:
    return np.asarray(0.5 + weights / (2 * np.abs(weights).max() or 1))


def _greys(light: Floats, left: int, top: int) -> str:
    """Pixels whose light is from 0 to 1, as a path for each grey."""
    levels, paths = np.rint(light * (GREYS - 1)).astype(int), []
    for level in np.unique(levels):
        pixels = "".join(f"M{left + x} {top + y}.5h1" for y, x in np.argwhere(levels == level))
        paths.append(f'<path d="{pixels}" stroke="#{level:x}{level:x}{level:x}"/>')
    return "".join(paths)


def _svg(drawing: str, width: int, height: int, zoom: int) -> str:
    size = f'viewBox="0 0 {width} {height}" width="{width * zoom}" height="{height * zoom}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} shape-rendering="crispEdges">{drawing}</svg>'
