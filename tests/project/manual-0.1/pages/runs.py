import numpy as np
import fourfold

fourfold.run("grid-4x3", out="from-python")
print(np.load("from-python/agent.npz")["hypothesis.weights"].shape)
