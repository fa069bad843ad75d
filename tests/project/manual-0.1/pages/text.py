import fourfold

agent = fourfold.run("spam")
assert agent.predict("Claim your £500 prize now\nsee you at lunch") == ["spam", "ham"]
