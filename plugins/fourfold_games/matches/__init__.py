"""Playing others: fixed opponents, tournaments and people."""
