"""Random numbers and exploration for kernels, the same compiled and uncompiled.

A stream is an array of one integer: an episode's seed, which each draw advances. No step overflows 63 bits.
"""

import math

from fourfold.model.rows import Floats, Ints
from fourfold.support.compiling import helper

LOW_32_BITS = 2**32 - 1
LOW_62_BITS = 2**62 - 1
STRIDE = 0x278DDE6E5FD29F05  # 2**62 divided by the golden ratio


@helper
def reseed(stream: Ints, seed: int) -> None:
    """Start the stream for an episode's seed."""
    stream[0] = seed & LOW_62_BITS


@helper
def uniform(stream: Ints) -> float:
    """A random number from 0 up to 1: the next count, scrambled by shifts and multiplications."""
    count = (int(stream[0]) + STRIDE) & LOW_62_BITS
    stream[0] = count
    bits = (count ^ (count >> 30)) & LOW_32_BITS
    bits = ((bits ^ (bits >> 16)) * 0x21F0AAAD) & LOW_32_BITS
    bits = ((bits ^ (bits >> 15)) * 0x735A2D97) & LOW_32_BITS
    return (bits ^ (bits >> 15)) / 2.0**32


@helper
def below(stream: Ints, limit: int) -> int:
    """A random whole number from 0 up to `limit`."""
    return int(uniform(stream) * limit)


@helper
def choose(values: Floats, count: int, epsilon: float, temperature: float, stream: Ints) -> tuple[int, bool]:
    """Apply an `Exploration` to `count` values: the choice, and whether it is worse than the best."""
    return explore(values, count, best_of(values, count, stream), epsilon, temperature, stream)


@helper
def best_of(values: Floats, count: int, stream: Ints) -> int:
    """The place of the highest value. Chance breaks ties."""
    best, ties = 0, 1
    for action in range(1, count):
        if values[action] > values[best]:
            best, ties = action, 1
        elif values[action] == values[best]:
            ties += 1
            if below(stream, ties) == 0:
                best = action
    return best


@helper
def explore(
    values: Floats, count: int, best: int, epsilon: float, temperature: float, stream: Ints
) -> tuple[int, bool]:
    """`choose`, when the best is known."""
    choice = best
    if epsilon > 0 and uniform(stream) < epsilon:
        choice = below(stream, count)
    elif temperature > 0:
        total = 0.0
        for action in range(count):
            share = math.exp((values[action] - values[best]) / temperature)
            total += share
            if uniform(stream) * total < share:
                choice = action
    return choice, values[choice] < values[best]
