import fourfold
from fourfold_data import ClassificationDataset, Examples


class Parity(ClassificationDataset):
    """Say whether a number is odd."""

    def shipped(self):
        return Examples(range(100), ["even", "odd"] * 50), None  # no fixed test set


class LastBit(fourfold.Features):
    """A bias and the last bit."""

    names = ("bias", "bit")

    def extract(self, number):
        return [1, number & 1]


changes = {"task": "parity", "hypothesis.features": "last-bit"}
print(fourfold.run("classify-text", set=changes, plugins=[Parity, LastBit]).scores["accuracy"])
