import numpy as np

from fourfold.model.rows import largest


def test_of_equal_numbers_the_first_count_as_the_largest():
    numbers = np.ones(500)
    numbers[[7, 300]] = 0, -2
    assert largest(numbers, 10).tolist() == [300, 0, 1, 2, 3, 4, 5, 6, 8, 9]
