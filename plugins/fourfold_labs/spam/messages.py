"""Invented text messages, so that the lab needs no download."""

import numpy as np

from fourfold_data import ClassifyText, Examples

MESSAGES, SPAM_SHARE, OWN_SHARE = 3000, 0.15, 0.55
COMMON = "you your the a to is for now today please call and we me it at on this get have just will can"
HAM = (
    "dinner kitchen pasta hungry cook lunch",
    "train late station platform bus delayed",
    "lecture notes exam library homework essay",
    "mum dad birthday cake visit grandma",
    "film cinema tonight seats popcorn trailer",
    "football match practice boots pitch coach",
)
SPAM = (  # the first campaigns are common, and the last are rare
    "winner prize claim jackpot congratulations",
    "loan credit approved debt instant",
    "ringtone subscribe download tones weekly",
    "account verify suspended password login",
    "parcel customs fee redelivery tracking",
    "crypto invest profit doubled wallet",
    "cruise voucher resort luxury getaway",
    "pills pharmacy miracle slimming discount",
)


class PracticeSpam(ClassifyText):
    """3,000 invented text messages, for the spam lab. 15% are spam, from common and rare campaigns."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        rng, common = np.random.default_rng(0), COMMON.split()
        popularity = 1 / np.arange(1, len(SPAM) + 1)
        spam = rng.random(MESSAGES) < SPAM_SHARE
        topics = np.where(
            spam, rng.choice(SPAM, MESSAGES, p=popularity / popularity.sum()), rng.choice(HAM, MESSAGES)
        )

        def message(topic: str) -> str:
            own, draws = topic.split(), rng.random((rng.integers(6, 14), 2)).tolist()
            sources = ((own if which < OWN_SHARE else common, where) for which, where in draws)
            return " ".join(words[int(where * len(words))] for words, where in sources)

        return Examples(map(message, topics.tolist()), np.where(spam, "spam", "ham").tolist()), None
