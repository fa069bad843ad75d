import fourfold as ff
from fourfold.checks import check
from fourfold_data import Documents


class FirstLetters(ff.Features):
    """How many of a document's words begin with each letter."""

    needs = (Documents,)
    names = tuple("abcdefghijklmnopqrstuvwxyz")

    def extract(self, item: str) -> list[float]:
        return [sum(word.startswith(letter) for word in item.split()) for letter in self.names]


check(FirstLetters)
run = ff.run("classify-text", set={"hypothesis.features": FirstLetters})
assert run.scores["accuracy"].value > run.before["accuracy"].value
