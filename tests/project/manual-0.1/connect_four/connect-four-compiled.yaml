extends: connect-four.yaml
description: Learn Connect Four by self-play, compiled.
task: compiled-connect-four
hypothesis: {features: compiled-fours}
