"""The templates of `fourfold new`, and the checks of `fourfold check` that are about one kind of task."""
