extends: connect-four.yaml
description: Learn Connect Four by self-play, on bitboards.
task: bitboard-connect-four
hypothesis: {features: bitboard-fours}
