"""The web page of `fourfold serve`. The browser asks for each step, so a closed tab costs nothing."""
