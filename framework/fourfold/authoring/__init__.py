"""For plugin authors: new packages, conformance checks, and the reference."""
