"""scikit-learn's estimators as models, and the learning element that fits them."""
