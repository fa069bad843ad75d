extends: classify-text
description: Classify documents, with starter as the features.
hypothesis: {features: starter}
