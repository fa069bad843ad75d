"""The page itself: plain HTML, CSS and JavaScript modules, with no build step."""
