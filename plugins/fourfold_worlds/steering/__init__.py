"""Learning to steer from a camera image, after Pomerleau's ALVINN."""
