from fourfold.experiments import compare, sweep

found = sweep("grid-4x3", seeds=3, vary={"agent.critic": ["q-learning", "sarsa"]}, out="two-critics", jobs=1)
print(found.best.label, found.best.scores("value"))
for one in compare("two-critics").contrasts:
    print(one.measure, one.setting.label, one.against.label, one.difference.p, one.verdict)
