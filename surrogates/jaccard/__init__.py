"""Multi-label prediction for the Jaccard score: feature maps, decoders and estimators."""
