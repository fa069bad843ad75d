"""Data that needs no download. All of it is invented, and it is the same for every seed."""

import numpy as np

from fourfold_data.dataset import Examples

STORIES = 1200
COMMON_WORDS = "the a of to and in on for with after said new year week today report people plan big first"
TOPIC_WORDS = {
    "business": "shares profit bank market merger prices investors quarter sales trade loan rates record",
    "science": "study cells telescope researchers species genes experiment planet theory data climate field",
    "sport": "match goal coach season league players score final team stadium record field transfer win",
    "weather": "rain storm wind forecast snow degrees sunny flood cloud frost climate season record cold",
}
ON_TOPIC, OFF_TOPIC = 0.3, 0.1  # the shares of a story's words; the rest are common ones

PREGNANCIES = 9714
RISKS = {  # the chance that each is true
    "previous vaginal delivery": 0.45,
    "abnormal ultrasound": 0.15,
    "malpresentation": 0.10,
    "diabetes": 0.06,
    "high blood pressure": 0.09,
    "smoker": 0.16,
    "anaemia": 0.12,
    "induced labour": 0.24,
}
USUAL_RISK, PLANTED_RISK = 0.07, 0.6


def news() -> Examples:
    """Strings of words, each leaning towards the words of its topic."""
    rng = np.random.default_rng(0)
    vocabulary = {topic: listed.split() for topic, listed in TOPIC_WORDS.items()}
    common, anything = COMMON_WORDS.split(), [word for listed in vocabulary.values() for word in listed]

    def story(topic: str) -> str:
        counts = rng.multinomial(rng.integers(10, 30), [ON_TOPIC, OFF_TOPIC, 1 - ON_TOPIC - OFF_TOPIC])
        sources = zip((vocabulary[topic], anything, common), counts, strict=True)
        chosen = [source[i] for source, count in sources for i in rng.integers(len(source), size=count)]
        rng.shuffle(chosen)
        return " ".join(chosen)

    topics = rng.choice(list(vocabulary), STORIES).tolist()
    return Examples(map(story, topics), topics)


def pregnancies() -> dict[str, list[str]]:
    """Records in which one rule is planted, after an example of Mitchell's.

    With no previous vaginal delivery, an abnormal ultrasound and malpresentation, the risk is 0.6.
    """
    rng = np.random.default_rng(0)
    has = {name: rng.random(PREGNANCIES) < chance for name, chance in RISKS.items()}
    planted = ~has["previous vaginal delivery"] & has["abnormal ultrasound"] & has["malpresentation"]
    has["emergency caesarian"] = rng.random(PREGNANCIES) < np.where(planted, PLANTED_RISK, USUAL_RISK)
    numbers = {"age": rng.normal(29, 5, PREGNANCIES).clip(16, 46), "weeks": rng.normal(39, 1.5, PREGNANCIES)}
    columns = {name: values.round().astype(int).astype(str) for name, values in numbers.items()}
    columns |= {name: np.where(values, "yes", "no") for name, values in has.items()}
    return {name: cells.tolist() for name, cells in columns.items()}
